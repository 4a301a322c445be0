// Text that goes back to exactly the bytes it came from, so that an edit changes nothing else.
import { encodingOf } from "../../detectors/core/text.ts";

export interface LosslessText {
  /** With its byte-order mark, if any, as U+FEFF, and its line endings as they are. */
  readonly text: string;
  encode(edited: string): Uint8Array;
}

/** Bytes that are not UTF-8 travel as lone surrogates from here up, which no real text holds. */
const ESCAPE_BASE = 0xdc00;
const ESCAPED_BYTE = /((?<![\ud800-\udbff])[\udc80-\udcff])/;

function encodeUtf8(text: string): Uint8Array {
  const parts = text.split(ESCAPED_BYTE).map((part, index) =>
    index % 2 === 1 ? Uint8Array.of(part.charCodeAt(0) - ESCAPE_BASE) : new TextEncoder().encode(part)
  );
  const bytes = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  parts.reduce((offset, part) => (bytes.set(part, offset), offset + part.length), 0);
  return bytes;
}

function decodeUtf8(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    const escaped = Array.from(bytes, (byte) => String.fromCharCode(byte < 0x80 ? byte : ESCAPE_BASE + byte)).join("");
    return escaped.replace(/^\udcef\udcbb\udcbf/, "\ufeff");
  }
}

function utf16(bytes: Uint8Array, littleEndian: boolean): LosslessText {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const units = Array.from({ length: bytes.length >> 1 }, (_, index) => view.getUint16(2 * index, littleEndian));
  const oddByte = bytes.subarray(2 * units.length);
  return {
    text: units.map((unit) => String.fromCharCode(unit)).join(""),
    encode(edited) {
      const encoded = new Uint8Array(2 * edited.length + oddByte.length);
      const target = new DataView(encoded.buffer);
      for (let index = 0; index < edited.length; index++) {
        target.setUint16(2 * index, edited.charCodeAt(index), littleEndian);
      }
      encoded.set(oddByte, 2 * edited.length);
      return encoded;
    },
  };
}

export function decodeLossless(bytes: Uint8Array): LosslessText {
  const encoding = encodingOf(bytes);
  return encoding === "utf-8" ? { text: decodeUtf8(bytes), encode: encodeUtf8 } : utf16(bytes, encoding === "utf-16le");
}

/** The line ending that a text mostly uses. */
export function lineEndingOf(text: string): string {
  const crlf = text.split("\r\n").length - 1;
  return crlf > 0 && 2 * crlf >= text.split("\n").length - 1 ? "\r\n" : "\n";
}
