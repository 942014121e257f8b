// A strict stand-in for the `docker` program: it refuses any command or option that it does not know. A container is
// a plain process in the folder that is mounted at its working directory. Its first argument is its state folder.
import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';

const [state, command, ...args] = process.argv.slice(2);
const text = { type: 'string' };
const list = { type: 'string', multiple: true };
const flag = { type: 'boolean' };

const record = (call) => appendFileSync(join(state, 'calls'), `${JSON.stringify({ command, ...call })}\n`);
const parse = (options, from = args) => parseArgs({ args: from, options, allowPositionals: true });
const idOf = (image) => `sha256:${Buffer.from(image).toString('hex')}`;

function fail(message, exitCode = 1) {
  console.error(message);
  process.exit(exitCode);
}

function parseMount(row) {
  const fields = row.match(/"(?:[^"]|"")*"|[^,]+/g).map((field) => field.replace(/^"|"$/g, '').replaceAll('""', '"'));
  const mount = Object.fromEntries(fields.map((field) => [field.split('=')[0], field.split('=').slice(1).join('=')]));
  if (mount.type === 'bind' && !existsSync(mount.source)) fail('bind source path does not exist', 125);
  return mount;
}

const commands = {
  info() {
    parse({ format: text });
    console.log('[name=seccomp,profile=builtin]');
  },
  image() {
    const [verb, image] = parse({ format: text }).positionals;
    if (verb !== 'inspect' || !existsSync(join(state, idOf(image)))) fail(`No such image: ${image}`);
    console.log(idOf(image));
  },
  pull() {
    const [image] = parse({ quiet: flag }).positionals;
    if (image.startsWith('missing')) fail(`pull access denied for ${image}`);
    record({ image });
    writeFileSync(join(state, idOf(image)), '');
  },
  rm() {
    record({ name: parse({ force: flag }).positionals[0] });
  },
  run() {
    const imageAt = args.findIndex((arg) => arg.startsWith('sha256:'));
    const valued = 'pull cap-drop security-opt pids-limit memory memory-swap name network user workdir entrypoint';
    const options = {
      rm: flag,
      init: flag,
      interactive: flag,
      mount: list,
      env: list,
      ...Object.fromEntries(valued.split(' ').map((name) => [name, text])),
    };
    const { values, positionals } = parse(options, args.slice(0, imageAt));
    if (positionals.length > 0 || !existsSync(join(state, args[imageAt]))) fail('Unable to find image', 125);
    const mounts = (values.mount ?? []).map(parseMount);
    record({ ...values, mount: mounts, clientEnv: process.env });
    if (existsSync(join(state, 'refuses-to-run'))) fail('OCI runtime create failed', 125);
    const hostPath = (target) => mounts.find((mount) => mount.target === target)?.source;
    const env = Object.fromEntries((values.env ?? []).map((pair) => pair.split(/=(.*)/s).slice(0, 2)));
    const [program, ...rest] = args.slice(imageAt + 1);
    // The real relay would listen on this machine's loopback, where a container has one of its own.
    const isolated = values.interactive
      ? [join(state, 'bwrap'), '--unshare-net', '--die-with-parent', '--dev-bind', '/', '/']
      : [];
    const [first, ...others] = [...isolated, program, ...rest];
    const { status } = spawnSync(first, others, {
      cwd: hostPath(values.workdir),
      env: { ...env, PATH: process.env.PATH, HOME: hostPath(env.HOME) },
      stdio: [values.interactive ? 'inherit' : 'ignore', 'inherit', 'inherit'],
    });
    process.exit(status ?? 137);
  },
  compose() {
    const options = {
      'project-name': text,
      file: text,
      format: text,
      timeout: text,
      rmi: text,
      detach: flag,
      wait: flag,
      volumes: flag,
    };
    const { values, positionals } = parse(options);
    const [verb] = positionals;
    if (!['config', 'up', 'down'].includes(verb)) fail(`unknown docker command: compose ${verb}`);
    // Test projects are written as JSON, in Compose's long form.
    const project = values.file && JSON.parse(readFileSync(values.file, 'utf8'));
    record({ verb, name: values['project-name'], project });
    if (verb !== 'config') return;
    const volumes = Object.values(project.services).flatMap((service) => service.volumes ?? []);
    for (const volume of volumes)
      if (volume.type === 'bind') volume.source = resolve(dirname(values.file), volume.source);
    console.log(JSON.stringify(project));
  },
};

if (existsSync(join(state, 'engine-is-down'))) fail('Cannot connect to the Docker daemon');
if (!Object.hasOwn(commands, command)) fail(`docker: unknown command: ${command}`);
commands[command]();
