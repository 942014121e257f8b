import { digest } from '../digest.js';

/** First in the text, where no model's words can be. */
const MARKER = /^<!-- eru:([\w-]+) ([0-9a-f]+) -->/;

/** Control characters, those that reorder text, and halves of a pair, which GitHub would not store as they are. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\p{Bidi_Control}\p{Cs}]/gu;

export interface Marker {
  /** A finding's id, or a verdict's key. */
  id: string;
  isUntouched: boolean;
}

export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(UNPRINTABLE, '\uFFFD');
}

/** Hides in `words` what they are about, and enough to tell later whether anyone has changed them. */
export function mark(id: string, words: string): string {
  const text = printable(words).trim();
  return `<!-- eru:${id} ${digest(text)} -->\n\n${text}`;
}

export function markerOf(body: string): Marker | undefined {
  const [marker, id = '', written = ''] = MARKER.exec(body) ?? [];
  if (!marker) return undefined;
  const words = body.slice(marker.length).replaceAll('\r\n', '\n').trim();
  return { id, isUntouched: digest(words) === written };
}

/** For two untouched texts, whatever GitHub has done to their line endings. */
export function sayTheSame(a: string, b: string): boolean {
  return MARKER.exec(a)?.[0] === MARKER.exec(b)?.[0];
}
