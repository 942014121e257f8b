import { isPatterned, isPlaceholder, isWords, looksRandom } from './look-alikes.js';
import { type Secret, spanOf } from './secret.js';
import { secretlintTokens } from './secretlint.js';

/** What secretlint misses, or knows in only some of its forms. */
const TOKENS: Record<string, RegExp> = {
  // A signed address carries the key's id in the open.
  'an AWS access key': /\b(?:AKIA|ASIA)(?<!(?:Credential|AWSAccessKeyId)=....)[A-Z0-9]{16}\b/g,
  'an AWS secret key':
    /(?:secret_?access_?key|aws_?secret(?:_?key)?)["']?[ \t]{0,40}(?::=|=>|[:=])[ \t]{0,40}["']?(?<secret>[a-z0-9/+]{40})(?![\w/+])/dgi,
  'an Anthropic key': /\bsk-ant-[a-z]{3,5}\d\d-[\w-]{32,}/g,
  'an Azure access key': /(?:Account|SharedAccess)Key=(?<secret>[A-Za-z0-9+/]{43,86}={1,2})/dg,
  'a DigitalOcean token': /\bdo[opr]_v1_[a-f0-9]{64}\b/g,
  'a Google OAuth secret': /\bGOCSPX-[\w-]{28}/g,
  'an npm token': /:_authToken=["']?(?<secret>[\w+/=.-]{30,})/dg,
  'an OpenAI key': /\bsk-(?:proj|svcacct|admin)-[\w-]{40,}/g,
  'a PyPI token': /\bpypi-AgEIcHlwaS5vcmc[\w-]{50,}/g,
  'a RubyGems key': /\brubygems_[a-f0-9]{48}\b/g,
  'a SendGrid key': /\bSG\.[\w-]{22}\.[\w-]{43}/g,
  'a Stripe live key': /\b[sr]k_live_[A-Za-z0-9]{20,}/g,
};

/** Shapes that are often public, expired or made up for a test. */
const DOUBTFUL_TOKENS = [
  /\bAIza[\w-]{35}/g,
  /\b(?:[sr]k_test_|whsec_|sk-)[A-Za-z0-9]{24,}/g,
  /(?<![\w-])eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{20,}/g,
];

const NAMED_VALUES = [
  /(?:secret|token|passw(?:or)?d|credential|(?:api|app|access|private|signing|encryption)[_-]?key)\w{0,20}["']?[ \t]{0,40}(?::=|=>|[:=])[ \t]{0,40}["'`]?(?:base64:)?(?<secret>[\w+/~!@#%^*-]{12,500}={0,2})(?![\w.(])/dgi,
  /\b(?:Bearer|Basic) (?<secret>[\w+/.~-]{20,}={0,2})/dg,
];

export function findTokens(text: string): Secret[] {
  const spansOf = (pattern: RegExp): Secret['spans'] => [...text.matchAll(pattern)].map(spanOf);
  const own = Object.entries(TOKENS).flatMap(([kind, pattern]) => spansOf(pattern).map((span) => ({ kind, span })));
  const doubtful = [
    ...DOUBTFUL_TOKENS.flatMap(spansOf),
    ...NAMED_VALUES.flatMap(spansOf).filter(({ value }) => looksRandom(value)),
  ];
  return [
    ...[...secretlintTokens(text), ...own].map((token) => ({ ...token, isCertain: !isPatterned(token.span.value) })),
    ...doubtful.map((span) => ({ kind: 'a credential', span, isCertain: false })),
  ]
    .filter(({ span }) => !isPlaceholder(span.value) && !isWords(span.value))
    .map(({ kind, span, isCertain }) => ({ kind, spans: [span], isCertain }));
}
