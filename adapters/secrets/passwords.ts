import { isPatterned, isPlaceholder, looksRandom } from './look-alikes.js';
import { type Secret, spanOf } from './secret.js';

const CONNECTION_STRINGS = [
  /:\/\/(?<user>[^\s:/@"'`]{0,100}):(?<secret>[^\s/"'`]{3,200})@(?<host>[\w.-]{1,200}|\[::1\])/dg,
  /\b(?:Server|Host|Data Source)=(?:tcp:)?(?<host>[\w.-]{1,200})[^\n"']{0,300}?[; ](?:Password|Pwd)=(?<secret>[^\s;"'`]{3,200})/dgi,
  /\bjdbc:\w{1,20}:\/\/(?<host>[\w.-]{1,200})[^\s"']{0,300}?[?&;]password=(?<secret>[^\s&;"'`]{3,200})/dgi,
];

/** This machine, a container named by one word, and the names that are reserved or customary in examples. */
const HARMLESS_HOST =
  /^[^.]*$|^(127\.|0\.0\.0\.0$)|\.(localhost|local|test|invalid|tld|docker\.internal)$|(^|\.)(example|(my|your|some)?-?(host|domain|server|proxy)|test|foo|acme)(\.\w+)?$/i;
const STOCK_PASSWORD =
  /^([-_]?(my|the|a|db|some|super|top|strong|secure|test|user|admin|root|api|access|app|p[a@]ss(w[o0]?r?d)?|pwd?|s[e3]cr[e3]t|token|key|here|foo|bar|guest|postgres|mysql|hunter|x-oauth-basic)){1,5}[-_]?\d{0,6}!?$/i;

export function findPasswords(text: string): Secret[] {
  return CONNECTION_STRINGS.flatMap((pattern) => [...text.matchAll(pattern)]).flatMap((match) => {
    const { user, host = '', secret = '' } = match.groups ?? {};
    if (secret === user || isPlaceholder(secret) || STOCK_PASSWORD.test(secret)) return [];
    const isRemote = !HARMLESS_HOST.test(host);
    if (!isRemote && !looksRandom(secret)) return [];
    const isCertain = isRemote && secret.length >= 8 && !/^[a-z_-]+$|^[A-Z_]+$/.test(secret) && !isPatterned(secret);
    return [{ kind: 'a password in a connection string', spans: [spanOf(match)], isCertain }];
  });
}
