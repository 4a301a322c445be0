/** All of stdin; null if it has more bytes than `limit`. It is drained either way, so that the writer does not fail. */
export function readStdin(limit = Infinity): string | null {
  const buffer = new Uint8Array(64 * 1024);
  const decoder = new TextDecoder();
  let [text, length] = ["", 0];
  for (let count; (count = Deno.stdin.readSync(buffer)) !== null; length += count) {
    if (length <= limit) text += decoder.decode(buffer.subarray(0, count), { stream: true });
  }
  return length <= limit ? text : null;
}
