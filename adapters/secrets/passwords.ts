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
  /^(my|the|a|db|some|super|top|strong|secure|test|user|admin|root|api|access|app|p[a4]?ss(w[o0]?r?d)?|pwd?|s[e3]cr[e3]t|token|key|here|foo|bar|guest|postgres|mysql|hunter|xoauthbasic){0,5}\d{0,6}$/i;
const STOCK_USER = /^(user(name)?|foo)$/i;

export function findPasswords(text: string): Secret[] {
  return CONNECTION_STRINGS.flatMap((pattern) => [...text.matchAll(pattern)]).flatMap((match) => {
    const { user = '', host = '', secret = '' } = match.groups ?? {};
    if (secret === user || isPlaceholder(secret) || STOCK_PASSWORD.test(secret.replace(/[\W_]/g, ''))) return [];
    const isRemote = !HARMLESS_HOST.test(host);
    if (!looksRandom(secret) && (!isRemote || STOCK_USER.test(user))) return [];
    return [
      { kind: 'a password in a connection string', spans: [spanOf(match)], isCertain: isRemote && isStrong(secret) },
    ];
  });
}

/** Not a short or plain word, a name, or a piece of code. */
function isStrong(password: string): boolean {
  return password.length >= 8 && !/^[a-z_-]+$|^[A-Z_]+$|[\\()]/.test(password) && !isPatterned(password);
}
