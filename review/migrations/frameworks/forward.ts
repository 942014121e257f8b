import { blankOut, type Range } from '../../facts/project/source.js';

interface Method extends Range {
  name: string;
}

/** Blanks `down`, and each helper that only `down` calls. */
export function withoutDown(code: string, methods: readonly Method[]): string {
  const downs = methods.filter(({ name }) => name === 'down');
  const forward = blankOut(code, downs);
  const mentions = (text: string, name: string): number => text.split(new RegExp(`\\b${name}\\b`)).length - 1;
  const isDownHelper = ({ name }: Method): boolean =>
    !['up', 'change'].includes(name) && mentions(forward, name) === 1 && mentions(code, name) > 1;
  return blankOut(forward, methods.filter(isDownHelper));
}
