import { stripVTControlCharacters } from 'node:util';
import { plural, withLineFeeds } from '../../review/text.js';

const START_BYTES = 8 * 1024;
const END_BYTES = 24 * 1024;

/** Keeps the start and the end of what a command prints, in constant memory. */
export class BoundedOutput {
  private start = Buffer.alloc(0);
  private end = Buffer.alloc(0);
  private total = 0;

  add(chunk: Buffer): void {
    const room = START_BYTES - this.start.length;
    this.start = Buffer.concat([this.start, chunk.subarray(0, room)]);
    this.end = Buffer.concat([this.end, chunk.subarray(room)]).subarray(-END_BYTES);
    this.total += chunk.length;
  }

  text(): string {
    if (this.total <= START_BYTES + END_BYTES) return plain(Buffer.concat([this.start, this.end]));
    // Cutting between words keeps half of a secret, which no pattern would find, out of the result.
    const start = this.start.subarray(0, lastGap(this.start) + 1);
    const end = this.end.subarray(firstGap(this.end) + 1);
    const omitted = plural(this.total - start.length - end.length, 'byte');
    return `${plain(start)}\n[${omitted} left out]\n${plain(end)}`;
  }
}

function lastGap(bytes: Buffer): number {
  return bytes.lastIndexOf(bytes.includes('\n') ? '\n' : ' ');
}

function firstGap(bytes: Buffer): number {
  const gap = [bytes.subarray(0, -1).indexOf('\n'), bytes.indexOf(' ')].find((index) => index >= 0);
  return gap ?? bytes.length;
}

function plain(bytes: Buffer): string {
  return withLineFeeds(stripVTControlCharacters(bytes.toString()))
    .replace(/[^\P{Cc}\n\t]/gu, '')
    .trimEnd();
}
