import { expect, test } from 'vitest';
import { inspect, places } from './inspect.js';

/** The lost file, a file that names it on its last line only, and that file's text. */
test.each([
  ['src/cart.ts', 'src/page.ts', "// import './cart';\nimport './other/cart';\nimport 'cart';\nimport './cart.js';"],
  ['src/cart/index.js', 'page.js', "require('./cart');\nrequire('./src/cart');"],
  ['src/cart.css', 'src/page.tsx', "import './other/cart.css';\nimport './cart.css';"],
  ['shop/cart.py', 'shop/page.py', 'import cart\nfrom other import cart\nfrom . import cart'],
  ['shop/cart/a.go', 'page.go', 'package p\nimport "example.com/m/other/cart"\nimport "example.com/m/shop/cart"'],
  ['src/shop/Cart.java', 'src/web/Page.java', 'import other.Cart;\nimport shop.Cart;'],
  ['src/Cart.cs', 'src/Shop.csproj', '<!-- Cart.cs -->\n<Compile Include="Cart.cs" />'],
  ['lib/cart.php', 'page.php', "<?php\n// require 'lib/cart.php';\nrequire __DIR__ . '/lib/cart.php';"],
  ['lib/shop/cart.rb', 'lib/page.rb', "require 'other/cart'\nrequire 'shop/cart'"],
  ['src/cart.rs', 'src/lib.rs', 'use other::cart as c;\nmod cart;'],
  ['src/cart.h', 'src/page.c', '#include "other/cart.h"\n#include "cart.h"'],
  ['src/cart.c', 'CMakeLists.txt', '# src/cart.c\nadd_library(shop src/cart.c)'],
  ['templates/cart.html', 'views.py', "name = 'cart'\nrender(request, 'cart.html')"],
  ['templates/shop/cart.html', 'templates/page.html', '<p>cart</p>\n{% include "shop/cart.html" %}'],
  ['app/views/shop/_cart.html.erb', 'app/views/page.html.erb', "<%= render 'other/cart' %>\n<%= render 'shop/cart' %>"],
  ['resources/views/shop/cart.blade.php', 'Page.php', "<?php\nroute('shop.cart');\nview('shop.cart');"],
])('%s is still named by %s', async (lost, user, text) => {
  const base = { [lost]: '\n', [user]: `${text}\n`, 'README.md': `See ${lost}.\n` };
  const { removedFiles } = await inspect(base, { [lost]: null });
  expect(removedFiles.map(({ path }) => path)).toEqual([lost]);
  expect(places(removedFiles[0])).toEqual([`${user}:${text.split('\n').length}`]);
});

const CART = 'export function tax() { return 19; }\n';

test.each([
  ['alone', {}, 'b.ts'],
  ['so that its imports still resolve', { 'page.ts': "import { tax } from './a';\n" }, 'a/index.ts'],
])('a file renamed %s gives no facts', async (_, others, to) => {
  const facts = await inspect({ 'a.ts': CART, ...others }, { 'a.ts': null, [to]: CART });
  expect(Object.values(facts).flat()).toEqual([]);
});

test('a file rewritten in TypeScript still answers to its old imports', async () => {
  const base = { 'a.js': CART, 'page.ts': "import { tax } from './a.js';\n" };
  const facts = await inspect(base, { 'a.js': null, 'a.ts': 'export function tax(): number {\n  return 19;\n}\n' });
  expect(facts).toMatchObject({ removedFiles: [{ references: [] }], movedSymbols: [], removedSymbols: [] });
});

test('a renamed file is reported while an import names its old path', async () => {
  const base = { 'é/a b.ts': CART, 'page.ts': "import { tax } from './é/a b';\n" };
  const facts = await inspect(base, { 'é/a b.ts': null, 'b.ts': CART });
  expect(facts.removedFiles).toMatchObject([
    { path: 'é/a b.ts', renamedTo: 'b.ts', references: [{ path: 'page.ts' }] },
  ]);
  expect(facts.removedSymbols).toEqual([]);
});
