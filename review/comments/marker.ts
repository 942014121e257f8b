import { digest } from '../digest.js';
import { inert } from '../inert.js';

/** First in the text, where no model's words can be. */
const MARKER = /^<!-- eru:([\w-]+) ([0-9a-f]+) -->/;

export interface Marker {
  /** A finding's id, or a verdict's key. */
  id: string;
  isUntouched: boolean;
}

/** Hides in `words` what they are about, and enough to tell later whether anyone has changed them. */
export function mark(id: string, words: string): string {
  // Clipping can leave half of a surrogate pair, which GitHub would not store as it is.
  const text = inert(words)
    .replace(/\p{Cs}/gu, '\uFFFD')
    .trim();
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
