import { blank } from '../../facts/project/source.js';
import type { Piece } from './brackets.js';

/** As goose, dbmate, sql-migrate, Play, MyBatis and tern write them. */
const DIRECTION_MARKER =
  /^[ \t]*(?:--|# ---)[ \t]*(?:(?:\+goose |\+migrate |migrate:|!)(?:up|down)s?\b.*|(?:up|down)(?: migration)?[ \t\r]*$|\/\/ ?@undo.*|-- create above \/ drop below.*)/gim;
const COMMENT = /--.*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|^[ \t]*[#\\].*/;
const QUOTED = /'\\'(?![\w'])|'[^'\\]*(?:\\[\s\S][^'\\]*)*'|"[^"\n]*"|`[^`\n]*`/;
/** A `DO` block runs at once, so it is read like the rest. A function's body does not. */
const FUNCTION_BODY = /(?<tag>\$\w*\$)(?<!\bDO\s{1,20}\$\w*\$|\bEND;?\s{0,20}\$\w*\$)[\s\S]*?\k<tag>/;
/** SQL Server needs no semicolons, and a `DO` block puts conditions in front of a statement. */
const BOUNDARY = /;|^GO\b|(?=\b(?:(?:ALTER|DROP|CREATE)\s+TABLE|EXEC(?:UTE)?\s+(?:sys\.)?sp_rename)\b)/;
const COMMENTS = new RegExp(`(?<comment>${COMMENT.source})|${QUOTED.source}`, 'gm');
const BOUNDARIES = new RegExp(`${QUOTED.source}|${FUNCTION_BODY.source}|(?<boundary>${BOUNDARY.source})`, 'gim');

/** The statements that run on the way up, without comments. */
export function forwardStatements(sql: string): Piece[] {
  const code = upSections(sql).replace(COMMENTS, (text, comment) => (comment ? blank(text) : text));
  const boundaries = [...code.matchAll(BOUNDARIES)].filter((match) => match.groups?.boundary !== undefined);
  return [0, ...boundaries.map((match) => match.index + match[0].length)].flatMap((start, index) => {
    const text = code.slice(start, boundaries[index]?.index);
    return text.trim() === '' ? [] : [{ text: text.trim(), at: start + text.search(/\S/) }];
  });
}

function upSections(sql: string): string {
  const markers = [...sql.matchAll(DIRECTION_MARKER)];
  const sections = markers.map((marker, index) => {
    const section = sql.slice(marker.index, markers[index + 1]?.index);
    return /\b(downs?|undo|below)\b/i.test(marker[0]) ? blank(section) : section;
  });
  return sql.slice(0, markers[0]?.index) + sections.join('');
}
