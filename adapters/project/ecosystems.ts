import { z } from 'zod';
import { hasCacheFor } from '../sandbox/borrow.js';
import { shellWord } from '../system/shell.js';
import type { ProjectFolder } from './folder.js';
import { node } from './node.js';
import { CHECK_KINDS, type Ecosystem, type Project } from './project.js';
import { python } from './python.js';
import { chooseScripts } from './scripts.js';

function cached(setup: string, manifest: string, folder: ProjectFolder): Project['dependencies'] {
  return { setup, areInstalled: hasCacheFor(manifest, folder.env) };
}

// gofmt exits 0 whatever it finds.
const GOFMT = `files=$(git ls-files -z '*.go' ':!:*vendor/*' ':!:*testdata/*' | xargs -0 gofmt -l) && echo "$files" && [ -z "$files" ]`;

const go: Ecosystem = {
  name: 'go',
  manifest: /^go\.mod$/,
  detect: (folder) => ({
    tool: 'Go',
    image: 'golang:1',
    checks: {
      format: folder.automates(/go ?fmt|gofumpt|goimports/) ? GOFMT : undefined,
      lint: 'go vet ./...',
      test: 'go test ./...',
    },
    dependencies:
      folder.has('go.sum') && !folder.has('vendor') ? cached('go mod download', 'go.mod', folder) : undefined,
    covers: ['format'],
  }),
};

const cargo: Ecosystem = {
  name: 'cargo',
  manifest: /^Cargo\.toml$/,
  detect: (folder) => {
    const manifest = folder.text('Cargo.toml');
    const isWorkspace = /^\[workspace[\].]/m.test(manifest);
    const usesRustfmt = folder.has('rustfmt.toml', '.rustfmt.toml') || folder.automates(/cargo.* fmt|rustfmt/);
    const hasDependencies = isWorkspace || /dependencies\]\s*^[^[\s]|dependencies\./m.test(manifest);
    return {
      tool: 'Cargo',
      image: 'rust:1',
      checks: {
        format: usesRustfmt ? 'cargo fmt --all --check' : undefined,
        lint: folder.automates(/clippy/) ? 'cargo clippy --offline --workspace --all-targets' : undefined,
        test: 'cargo test --offline --workspace',
      },
      dependencies: hasDependencies ? cached('cargo fetch', 'Cargo.toml', folder) : undefined,
      covers: isWorkspace ? CHECK_KINDS : [],
    };
  },
};

const script = z.union([z.string(), z.array(z.string()).transform((steps) => steps.join('\n'))]);
const composerSchema = z.object({ scripts: z.record(z.string(), script).catch({}) });

const composer: Ecosystem = {
  name: 'composer',
  manifest: /^composer\.json$/,
  detect: (folder) => {
    const { chosen, notes } = chooseScripts(folder.parse('composer.json', JSON.parse, composerSchema).scripts);
    const runner = folder.text('composer.json').includes('"pestphp/pest"') ? 'pest' : 'phpunit';
    return {
      tool: 'Composer',
      image: 'composer:2',
      checks: {
        lint: folder.hasFile(/^\.?phpcs\.xml/) ? 'vendor/bin/phpcs' : undefined,
        types: folder.hasFile(/^phpstan.*\.neon/) ? 'vendor/bin/phpstan analyse --no-progress' : undefined,
        test: folder.hasFile(/^phpunit.*\.xml/) ? `vendor/bin/${runner}` : undefined,
        ...Object.fromEntries(chosen.map(([kind, name]) => [kind, `composer run-script ${name}`])),
      },
      dependencies: { setup: 'composer install --no-scripts --no-plugins', areInstalled: folder.has('vendor') },
      notes,
    };
  },
};

const bundler: Ecosystem = {
  name: 'bundler',
  manifest: /^Gemfile$/,
  detect: (folder) => {
    const isVendored = folder.has('vendor/bundle');
    const exec = (command: string, isUsed: boolean): string | undefined =>
      isUsed ? `${isVendored ? 'BUNDLE_PATH=vendor/bundle ' : ''}bundle exec ${command}` : undefined;
    const hasTests = folder.hasFile(/^test\/.*\.rb$/);
    return {
      tool: 'Bundler',
      image: 'ruby:3',
      checks: {
        lint: exec('standardrb', folder.has('.standard.yml')) ?? exec('rubocop', folder.has('.rubocop.yml')),
        test:
          exec('rspec', folder.hasFile(/^spec\/.*_spec\.rb$/)) ??
          exec('rails test', hasTests && folder.has('bin/rails')) ??
          exec('rake test', hasTests && folder.has('Rakefile')),
      },
      dependencies: {
        setup: 'bundle config set --local path vendor/bundle && bundle install',
        areInstalled: isVendored || (folder.has('Gemfile.lock') && folder.hasProgram('bundle')),
      },
    };
  },
};

const maven: Ecosystem = {
  name: 'maven',
  manifest: /^pom\.xml$/,
  detect: (folder) => {
    const mvn = `${folder.has('mvnw') ? './mvnw' : 'mvn'} --batch-mode`;
    return {
      tool: 'Maven',
      image: 'maven:3',
      checks: {
        format: folder.text('pom.xml').includes('spotless-maven-plugin')
          ? `${mvn} --offline spotless:check`
          : undefined,
        test: `${mvn} --offline test`,
      },
      // Maven fetches its test runner only when it runs tests.
      dependencies: cached(`${mvn} --fail-never dependency:go-offline test clean`, 'pom.xml', folder),
      covers: CHECK_KINDS,
    };
  },
};

const gradle: Ecosystem = {
  name: 'gradle',
  manifest: /^(build|settings)\.gradle(\.kts)?$/,
  detect: (folder) => {
    const program = `${folder.has('gradlew') ? './gradlew' : 'gradle'} --no-daemon`;
    return {
      tool: 'Gradle',
      image: 'gradle:jdk21',
      checks: { test: `${program} --offline check` },
      // Gradle fetches what a task needs only when it runs that task.
      dependencies: cached(`${program} --continue check; ${program} clean`, 'build.gradle', folder),
      covers: CHECK_KINDS,
    };
  },
};

const dotnet: Ecosystem = {
  name: 'dotnet',
  manifest: /\.(slnx?|(cs|fs|vb)proj)$/,
  detect: (folder) => {
    const own = folder.files.filter((file) => !file.includes('/') && dotnet.manifest.test(file));
    const target = shellWord(own.find((file) => /\.slnx?$/.test(file)) ?? own[0] ?? '.');
    return {
      tool: '.NET',
      checks: { test: `dotnet restore ${target} --source ~/.nuget/packages && dotnet test ${target} --no-restore` },
      dependencies: cached(`dotnet restore ${target}`, 'project.csproj', folder),
      covers: CHECK_KINDS,
    };
  },
};

export const ECOSYSTEMS: readonly Ecosystem[] = [node, python, go, cargo, composer, bundler, maven, gradle, dotnet];
