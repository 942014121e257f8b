/**
 * One small shop in each language. `top` is a top-level symbol and `member` a method of `Cart`.
 * A line that ends in TOP or MEMBER uses that symbol, and IMPORT imports the first. Every other mention is a look-alike.
 */
export interface Shop {
  language: string;
  home: string;
  top: { name: string; code: string };
  member: { code: string; name: string };
  /** The home file around the two definitions. */
  wrap: (top: string, member: string) => string;
  others: Record<string, string>;
}

export const SHOPS: Shop[] = [
  {
    language: 'TypeScript',
    home: 'src/cart.ts',
    top: { name: 'tax', code: 'export function tax(amount: number) { return amount * 19 / 100; }' },
    member: { name: 'total', code: 'total(amount: number) { return amount + 495; }' },
    wrap: (top, member) => `${top}
export class Cart {
  ${member}
  show() { return this.total(1); } // MEMBER
}
`,
    others: {
      'src/page.tsx': `import { Cart } from './cart.js';
import { tax } from './cart.js'; // IMPORT
import * as shop from './cart.js';
import { Invoice } from './invoice.js';
// tax(1) and cart.total(1)
export const Page = (basket: Cart, invoice: Invoice) => (
  <p title="tax(1)" tax={{ tax: 1 }}>
    {tax(1)} // TOP
    {shop.tax(1)} // TOP
    {basket.total(1)} // MEMBER
    {invoice.total(1)} {invoice.tax}
    {[1].map((tax) => tax + 1)}
  </p>
);
`,
      'src/invoice.ts': `import { tax } from 'tax-library';
export class Invoice { total(n: number) { return tax(n) + this.total(0); } }
`,
    },
  },
  {
    language: 'CommonJS',
    home: 'lib/cart.js',
    top: { name: 'tax', code: 'exports.tax = function (amount) { return amount * 19 / 100; };' },
    member: { name: 'total', code: 'Cart.prototype.total = function (amount) { return amount + 495; };' },
    wrap: (top, member) => `${top}
function Cart() {}
exports.Cart = Cart;
${member}
Cart.prototype.show = function () { return this.total(1); }; // MEMBER
`,
    others: {
      'lib/page.js': `const shop = require('./cart');
const { tax } = require('./cart'); // IMPORT
const rates = require('./rates');
const basket = new shop.Cart();
tax(1); // TOP
shop.tax(1); // TOP
basket.total(1); // MEMBER
rates.tax(1) + rates.total(1) + 'tax(1)';
`,
      'lib/rates.js': 'function tax() {}\nmodule.exports = { tax, total() { return tax(); } };\n',
    },
  },
  {
    language: 'Python',
    home: 'shop/cart.py',
    top: { name: 'tax', code: 'def tax(amount): return amount * 19 / 100' },
    member: { name: 'total', code: 'def total(self, amount): return amount + 495' },
    wrap: (top, member) => `${top}
class Cart:
    ${member}
    def show(self): return self.total(1) # MEMBER
`,
    others: {
      'shop/page.py': `from . import cart
from .cart import Cart
from shop.cart import tax # IMPORT
from .invoice import Invoice
def page(basket: Cart, invoice: Invoice):
    """tax(1) and basket.total(1)"""
    tax(1) # TOP
    cart.tax(1) # TOP
    basket.total(1) # MEMBER
    invoice.total(tax=1)
def other(tax, total):
    return tax + total
`,
      'shop/invoice.py': 'from rates import tax\nclass Invoice:\n    def total(self): return tax(1) + self.total()\n',
    },
  },
  {
    language: 'Go',
    home: 'shop/cart.go',
    top: { name: 'Tax', code: 'func Tax(amount int) int { return amount * 19 / 100 }' },
    member: { name: 'Total', code: 'func (c *Cart) Total(amount int) int { return amount + 495 }' },
    wrap: (top, member) => `package shop
${top}
type Cart struct{}
${member}
func (c *Cart) Show() int { return c.Total(1) } // MEMBER
`,
    others: {
      'shop/price.go': `package shop
type Price struct{ Tax int }
func gross() int { return Tax(1) } // TOP
func net() Price { return Price{Tax: 1} }
`,
      'web/page.go': `package web
import (
  "example.com/m/rates"
  "example.com/m/shop"
)
// shop.Tax(1)
func page(basket *shop.Cart, invoice rates.Invoice) {
  shop.Tax(1) // TOP
  basket.Total(1) // MEMBER
  rates.Tax(invoice.Total("shop.Tax"))
}
`,
      'rates/rates.go': 'package rates\nfunc Tax(n int) int { return Tax(n) }\n',
    },
  },
  {
    language: 'Java',
    home: 'src/shop/Cart.java',
    top: {
      name: 'Tax',
      code: 'public class Tax { public Tax(int amount) { System.out.println(amount * 19 / 100); } }',
    },
    member: { name: 'total', code: 'public int total(int amount) { return amount + 495; }' },
    wrap: (top, member) => `package shop;
${top}
public class Cart {
  int total;
  ${member}
  int show() { return total(1); } // MEMBER
  int peek() { return total; }
}
`,
    others: {
      'src/shop/Page.java': `package shop;
/** new Tax(1) */
class Page extends Cart {
  void page(Cart basket, Invoice invoice) {
    new Tax(1); // TOP
    basket.total(1); // MEMBER
    total(1); // MEMBER
    invoice.total("Tax");
  }
}
`,
      'src/web/Rates.java':
        'package web;\nimport rates.Tax;\nimport rates.Cart;\nclass Rates { int f(Cart c) { new Tax(1); return c.total(1); } }\n',
    },
  },
  {
    language: 'C#',
    home: 'Shop/Cart.cs',
    top: { name: 'Tax', code: 'public class Tax { public Tax(int amount) { Console.Write(amount * 19 / 100); } }' },
    member: { name: 'Total', code: 'public int Total(int amount) { return amount + 495; }' },
    wrap: (top, member) => `namespace Shop;
${top}
public class Cart {
  ${member}
  int Show() => Total(1); // MEMBER
}
`,
    others: {
      'Web/Page.cs': `using Shop;
namespace Web;
/// <see cref="Tax"/>
class Page {
  void Show(Invoice invoice) {
    var basket = new Cart();
    new Tax(1); // TOP
    basket.Total(1); // MEMBER
    invoice.Total(Tax: "Tax") + invoice.Tax;
    new Invoice { Tax = 1 };
  }
}
`,
      'Rates/Rates.cs':
        'using Money;\nnamespace Rates;\nclass Rates { int Total(int n) { new Tax(1); return Total(1); } }\n',
    },
  },
  {
    language: 'PHP',
    home: 'src/Cart.php',
    top: { name: 'tax', code: 'function tax($amount) { return $amount * 19 / 100; }' },
    member: { name: 'total', code: 'public function total($amount) { return $amount + 495; }' },
    wrap: (top, member) => `<?php
namespace Shop;
${top}
class Cart {
  public $total;
  ${member}
  function show() { return $this->total(1); } // MEMBER
  function peek() { return $this->total; }
}
`,
    others: {
      'src/Web/Page.php': `<?php
namespace Web;
use Shop\\Cart;
use function Shop\\tax; // IMPORT
/** tax(1) */
function page(Cart $basket, Invoice $invoice, $tax) {
  tax(1); // TOP
  \\Shop\\tax(1); // TOP
  $basket->total(1); // MEMBER
  $invoice->total('tax') + $tax + $invoice->tax(1);
}
`,
      'src/Rates/Rates.php': '<?php\nnamespace Rates;\nuse function Money\\tax;\ntax(1);\n',
    },
  },
  {
    language: 'Ruby',
    home: 'lib/cart.rb',
    top: { name: 'tax', code: 'def tax(amount); amount * 19 / 100; end' },
    member: { name: 'total', code: 'def total(amount); amount + 495; end' },
    wrap: (top, member) => `${top}
class Cart
  ${member}
  def show; total(1); end # MEMBER
end
`,
    others: {
      'lib/page.rb': `# tax(1)
def page(invoice)
  basket = Cart.new
  tax(1) # TOP
  basket.total(1) # MEMBER
  invoice.total(tax: 'tax') + invoice.tax
end
def other(tax); tax + 1; end
`,
      'lib/invoice.rb': 'class Invoice\n  def tax; 1; end\n  def total(n); tax + total(n); end\nend\n',
    },
  },
  {
    language: 'Rust',
    home: 'src/cart.rs',
    top: { name: 'tax', code: 'pub fn tax(amount: u32) -> u32 { amount * 19 / 100 }' },
    member: { name: 'total', code: 'pub fn total(&self, amount: u32) -> u32 { amount + 495 }' },
    wrap: (top, member) => `${top}
pub struct Cart { total: u32 }
impl Cart {
  ${member}
  fn show(&self) -> u32 { self.total(1) } // MEMBER
  fn peek(&self) -> u32 { self.total }
}
`,
    others: {
      'src/page.rs': `use crate::cart::{self, Cart};
use crate::cart::tax; // IMPORT
/// tax(1)
fn page(basket: &Cart, invoice: Invoice) {
  tax(1); // TOP
  println!("tax {}", cart::tax(1)); // TOP
  basket.total(1); // MEMBER
  invoice.total(rates::tax(1));
}
fn other(tax: u32) -> u32 { tax }
`,
      'src/invoice.rs': 'use rates::tax;\nimpl Invoice { fn total(&self) -> u32 { tax(1) + self.total() } }\n',
    },
  },
  {
    language: 'C++',
    home: 'src/cart.h',
    top: { name: 'tax', code: 'inline int tax(int amount) { return amount * 19 / 100; }' },
    member: { name: 'total', code: 'int total(int amount) { return amount + 495; }' },
    wrap: (top, member) => `${top}
class SHOP_API Cart {
 public:
  ${member}
  int show() { return total(1); } // MEMBER
};
`,
    others: {
      'src/page.cc': `#include "cart.h"
/* tax(1) */
void page(Cart* basket, Invoice& invoice) {
  tax(1); // TOP
  basket->total(1); // MEMBER
  invoice.total("tax") + invoice.tax;
}
int other(int tax) { return tax; }
`,
      'src/rates.c': 'static int tax(int n) { return n; }\nint rate(void) { return tax(1); }\n',
    },
  },
];
