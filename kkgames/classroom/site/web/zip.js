// Just enough of the zip format to carry a student's files: each is {path, bytes, modified}.

import { say } from "./words.js";

const LOCAL = 0x04034b50, CENTRAL = 0x02014b50, END = 0x06054b50;
const UTF8_NAMES = 0x0800, ENCRYPTED = 0x0001, STORED = 0, DEFLATED = 8;
const LARGEST = 500e6; // bytes, unpacked

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});

function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) crc = CRC_TABLE[(crc ^ byte) & 0xff] ^ (crc >>> 8);
  return ~crc >>> 0;
}

/** Little-endian numbers, each given as [size in bytes, value]. */
function numbers(...fields) {
  const bytesOf = ([size, value]) => Array.from({ length: size }, (_, n) => value >>> (8 * n));
  return Uint8Array.from(fields.flatMap(bytesOf));
}

export function zip(files) {
  const body = [], directory = [];
  let offset = 0, directorySize = 0;
  for (const { path, bytes, modified: at } of files) {
    const name = new TextEncoder().encode(path);
    const time = (at.getHours() << 11) | (at.getMinutes() << 5) | (at.getSeconds() >> 1);
    const date = (Math.max(at.getFullYear() - 1980, 0) << 9) | ((at.getMonth() + 1) << 5) | at.getDate();
    const about = [
      [2, 20], [2, UTF8_NAMES], [2, STORED], [2, time], [2, date], [4, crc32(bytes)],
      [4, bytes.length], [4, bytes.length], [2, name.length], [2, 0],
    ];
    body.push(numbers([4, LOCAL], ...about), name, bytes);
    directory.push(numbers([4, CENTRAL], [2, 20], ...about, [2, 0], [4, 0], [4, 0], [4, offset]), name);
    offset += 30 + name.length + bytes.length;
    directorySize += 46 + name.length;
  }
  const count = [2, files.length];
  const end = numbers([4, END], [4, 0], count, count, [4, directorySize], [4, offset], [2, 0]);
  return new Blob([...body, ...directory, end], { type: "application/zip" });
}

/** The files of any ordinary zip, such as one that was unpacked and packed again. */
export async function unzip(archive) {
  const view = new DataView(archive.buffer);
  const short = (at) => view.getUint16(at, true), long = (at) => view.getUint32(at, true);
  let end = archive.length - 22;
  while (end >= 0 && long(end) !== END) end--;
  if (end < 0) throw new Error(say("It is not a whole zip file."));

  const files = [];
  let at = long(end + 16), total = 0;
  for (let left = short(end + 10); left > 0; left--) {
    if (at + 46 > end || long(at) !== CENTRAL) throw new Error(say("It is damaged."));
    const path = new TextDecoder().decode(archive.subarray(at + 46, at + 46 + short(at + 28)));
    const method = short(at + 10), header = long(at + 42);
    if (short(at + 8) & ENCRYPTED) throw new Error(say("It has a password."));
    if (method !== STORED && method !== DEFLATED) throw new Error(say("Its compression is unusual."));
    if ((total += long(at + 24)) > LARGEST) throw new Error(say("It holds over 500 MB."));
    const start = header + 30 + short(header + 26) + short(header + 28);
    let bytes = archive.subarray(start, start + long(at + 20));
    if (method === DEFLATED) bytes = await inflate(bytes).catch(() => null);
    if (!bytes || crc32(bytes) !== long(at + 16)) throw new Error(say("{path} in it is damaged.", { path }));
    files.push({ path: path.replaceAll("\\", "/"), bytes });
    at += 46 + short(at + 28) + short(at + 30) + short(at + 32);
  }
  return files.filter((file) => !file.path.endsWith("/"));
}

async function inflate(bytes) {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
