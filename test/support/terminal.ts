// Runs shell commands the way an agent with a terminal would: watchers only show themselves on one.

const TIMED_OUT = "timed out";

/** Variables that make runners behave as in CI or under an agent are not passed on. */
function plainEnvironment(env) {
  const kept = /^(?:PATH|HOME|LANG|TMPDIR|SSL_CERT_\w+|NODE_EXTRA_CA_CERTS|CARGO_HOME|RUSTUP_HOME|npm_config_\w+)$/;
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => kept.test(name))),
    TERM: "xterm",
    ...env,
  };
}

/**
 * Runs a command on a pseudo-terminal. `status` is its exit code, or "timed out". `answer(output)` may return text to
 * type once the output so far holds a prompt.
 */
export async function runOnTerminal(command, { cwd, env, seconds = 90, answer } = {}) {
  let output = "";
  let answered = false;
  const child = Bun.spawn(["sh", "-c", command], {
    cwd,
    env: plainEnvironment(env),
    terminal: {
      cols: 200,
      rows: 50,
      data(terminal, bytes) {
        output += Buffer.from(bytes).toString();
        const typed = answered ? null : answer?.(output);
        if (typed) {
          answered = true;
          terminal.write(typed);
        }
      },
    },
  });
  let timer;
  const limit = new Promise((resolve) => timer = setTimeout(resolve, seconds * 1000, TIMED_OUT));
  const status = await Promise.race([child.exited, limit]);
  clearTimeout(timer);
  if (status === TIMED_OUT) process.kill(-child.pid, "SIGKILL");
  // The last output arrives just after the exit.
  await Bun.sleep(50);
  child.terminal.close();
  return { status, output: Bun.stripANSI(output) };
}
