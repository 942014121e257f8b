import { createHash } from 'node:crypto';

/** The same letters and digits for the same seed. Built at run time, so that no secret's shape is committed. */
export function noise(length: number, seed = 'seed') {
  const bytes = createHash('shake256', { outputLength: length * 2 }).update(`${seed}${length}`);
  return bytes.digest('base64').replace(/[+/=]/g, '').slice(0, length);
}

export const githubToken = (seed?: string) => `ghp_${noise(36, seed)}`;

/** Has a line that starts with a plus, one that happens to have no capitals, and a short last one. */
export function privateKey(seed = 'key') {
  const body = [`MI${noise(62, seed)}`, `+${noise(63, seed)}`, noise(64, seed).toLowerCase(), `${noise(14, seed)}==`];
  return ['-----BEGIN PRIVATE KEY-----', ...body, '-----END PRIVATE KEY-----', ''].join('\n');
}

export const bodyOf = (key: string) => key.trim().split('\n').slice(1, -1);

const address = (scheme: string, user: string, password: string, host: string) =>
  `${scheme}://${user}:${password}@${host}`;

/** The kind, the secret, and a line that holds it. */
export const LIVE: [string, string, (secret: string) => string][] = [
  ['an AWS access key', `AKIA${noise(16).toUpperCase()}`, (secret) => `id = "${secret}"`],
  ['an AWS secret key', noise(40), (secret) => `aws_secret_access_key = ${secret}`],
  ['a GitHub token', githubToken(), (secret) => `const token = '${secret}';`],
  ['a GitHub token', `github_pat_${noise(22)}_${noise(59)}`, (secret) => secret],
  ['an Anthropic key', `sk-ant-api03-${noise(93)}AA`, (secret) => `KEY=${secret}`],
  ['an Anthropic key', `sk-ant-admin01-${noise(80)}`, (secret) => `KEY=${secret}`],
  ['an OpenAI key', `sk-proj-${noise(120)}`, (secret) => `key: ${secret}`],
  ['a Slack token', `xoxb-${7 ** 14}-${11 ** 12}-${noise(24)}`, (secret) => `"${secret}"`],
  ['a Stripe live key', `sk_live_${noise(24)}`, (secret) => `Stripe.api_key = "${secret}"`],
  ['an npm token', `npm_${noise(36)}`, (secret) => `NPM=${secret}`],
  ['an npm token', noise(44), (secret) => `//npm.shop.dev/:_authToken=${secret}`],
  ['a SendGrid key', `SG.${noise(22)}.${noise(43)}`, (secret) => secret],
  ['an Azure access key', `${noise(86)}==`, (secret) => `AccountName=shop;AccountKey=${secret};`],
  ['a password', noise(14), (secret) => address('postgres', 'shop', secret, 'db.shop.dev:5432/shop')],
  ['a password', `${noise(9)}@1`, (secret) => address('redis', '', secret, '10.2.0.4')],
  ['a password', noise(15), (secret) => `Server=tcp:shop.database.windows.net;User ID=shop;Password=${secret};`],
  ['a password', noise(16), (secret) => `jdbc:mysql://db.shop.dev/shop?user=shop&password=${secret}`],
];

/** Masked, but no reason to stop a merge. */
export const DOUBTFUL: [string, (secret: string) => string][] = [
  [noise(32), (secret) => `API_KEY = "${secret}"`],
  [noise(30), (secret) => `Authorization: Bearer ${secret}`],
  [`sk_test_${noise(24)}`, (secret) => secret],
  [`AIza${noise(35)}`, (secret) => secret],
  [noise(20), (secret) => address('postgres', 'shop', secret, 'localhost/shop')],
  [`ghp_${'abcdefghi'.repeat(4)}`, (secret) => secret],
];

export const HARMLESS = [
  `AKIA${'IOSFODNN7'}EXAMPLE`,
  `aws_secret_access_key = ${'wJalrXUtnFEMI/K7MDENG'}/bPxRfiCYEXAMPLEKEY`,
  `https://shop.s3.amazonaws.com/a.png?X-Amz-Credential=AKIA${noise(16).toUpperCase()}%2F2026`,
  `ghp_${'x'.repeat(36)}`,
  'xoxb-test-token-1',
  'sk-ant-api03-your-key-goes-here-and-is-rather-long',
  'process.env.npm_package_dependencies_some_long_name_',
  'SG.Config.Value',
  '//npm.shop.dev/:_authToken=${NPM_TOKEN}',
  address('postgres', 'postgres', 'postgres', 'localhost:5432/test'),
  address('postgres', 'shop', 'devpass1', 'db:5432/shop'),
  address('mysql', 'shop', '${DB_PASSWORD}', 'db.shop.dev'),
  address('mongodb+srv', 'shop', '<password>', 'cluster0.mongodb.net'),
  address('https', 'user', 'MySecretPassword', 'git.shop.dev'),
  address('https', 'shop', 'p4ss.w0rd', 'git.shop.dev'),
  address('http', 'username', 'nota%hex', 'shop.dev'),
  'https://shop.dev:8080/@scope/name',
  'const token = createSessionTokenV2(user);',
  'password: hashedPasswordFromDatabase,',
  `commit ${createHash('sha256').digest('hex')}`,
  `const header = '-----BEGIN PRIVATE KEY-----' + encodedPrivateKeyBody + '-----END PRIVATE KEY-----';`,
];
