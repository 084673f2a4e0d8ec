import { expect, test } from 'vitest'
import { Snapshot } from '../../../electron/source/snapshot'
import { scratch } from '../project/scratch'

async function reading(name, text, work) {
  const source = new Snapshot(scratch({ [name]: text }).project)
  return source.answer(() => work(source))
}

const brief = ({ name, kind, parent, local }) =>
  `${local ? 'local ' : ''}${kind} ${parent ? `${parent}.` : ''}${name}`

test.each([
  [
    'a.ts',
    `import { x } from 'y'
export const limit = 3, { left, a: right = 1 } = pair
export const total = (lines) => { const sum = { cents: 0 }; return sum }
export const sizes = { small: 1 }
export class Cart { #lines = []; add(line) {} }
interface Line { price: number; tax(): number }
enum State { Open, Paid = 2 }
type Id = string`,
    'variable limit, variable left, variable right, function total, local variable total.sum, variable sizes, field sizes.small, class Cart, field Cart.#lines, method Cart.add, type Line, field Line.price, method Line.tax, type State, field State.Open, field State.Paid, type Id',
  ],
  ['a.tsx', 'export default function Page() { return <p>Hi</p> }', 'function Page'],
  [
    'a.js',
    'exports.total = function () {}\nclass Cart { size = 1; constructor() { this.lines = []; other = 1 } }',
    'function total, class Cart, field Cart.size, method Cart.constructor, field Cart.lines',
  ],
  [
    'a.py',
    'LIMIT = 3\na, b = 1, 2\n@dataclass\nclass Cart:\n    size: int\n    def add(self):\n        self.lines = []\n        n = 1\n\nasync def total(): pass\n',
    'variable LIMIT, variable a, variable b, class Cart, field Cart.size, method Cart.add, field Cart.lines, local variable add.n, function total',
  ],
  [
    'a.go',
    'package a\nconst Limit, Most = 3, 4\nvar open bool\ntype Cart struct { lines []int }\ntype Payer interface { Pay() }\nfunc (c *Cart) Add() { n := 1 }\nfunc Total() {}\n',
    'variable Limit, variable Most, variable open, type Cart, field Cart.lines, type Payer, method Payer.Pay, method Cart.Add, local variable Add.n, function Total',
  ],
  [
    'a.rs',
    'mod tax;\nconst LIMIT: u8 = 3;\nstruct Cart { lines: u8 }\nenum State { Open }\nimpl<T> Pay for Cart<T> { fn add(&self) { let Some(n) = x; } }\ntrait Pay { fn pay(); }\nfn total() {}\n',
    'module tax, variable LIMIT, class Cart, field Cart.lines, type State, field State.Open, method Cart.add, local variable add.n, type Pay, method Pay.pay, function total',
  ],
  [
    'A.java',
    'class Cart { int size = 1; Cart() { int n; } void add() {} }\nenum State { OPEN }',
    'class Cart, field Cart.size, local variable Cart.n, method Cart.add, type State, field State.OPEN',
  ],
  [
    'A.cs',
    'namespace Shop { class Cart { int size; public int Total { get; } void Add() {} } record Line(int Price); }',
    'module Shop, class Shop.Cart, field Cart.size, field Cart.Total, method Cart.Add, class Shop.Line',
  ],
  [
    'a.cpp',
    '#define LIMIT 3\nstruct Cart { int size; void add(); };\nstruct Cart *open(void);\nvoid Cart::add() { int n = 1; }\n',
    'variable LIMIT, class Cart, field Cart.size, method Cart.add, function open, function add, local variable add.n',
  ],
  [
    'a.rb',
    'module Shop\n  class Cart\n    LIMIT = 3\n    def add\n      @lines = []\n    end\n  end\nend\n',
    'module Shop, class Shop.Cart, field Cart.LIMIT, method Cart.add, field Cart.@lines',
  ],
  [
    'a.php',
    '<?php\nclass Cart { const LIMIT = 3; private $lines; function add() {} }\nfunction total() {}\n',
    'class Cart, field Cart.LIMIT, field Cart.lines, method Cart.add, function total',
  ],
  ['a.sh', 'LIMIT=3\ntotal() { echo 1; }\n', 'variable LIMIT, function total'],
])('what %s defines', async (name, text, expected) =>
  expect((await reading(name, text, (source) => source.symbols(name).map(brief))).join(', ')).toBe(expected),
)

const cart = `import { total } from './total'
// total is in cents
export function basket(é = '😀') {
  return \`total: \${total()}\` + subtotal
}
const sums = { total }; class Cart { total() {} }
`

test.each([
  ['as it is', cart],
  ['with CRLF and a byte order mark', `\uFEFF${cart.replaceAll('\n', '\r\n')}`],
  ['as UTF-16', Buffer.from(`\uFEFF${cart}`, 'utf16le')],
])('uses are told from the other places of a word, in a file saved %s', async (_, text) => {
  const [places, [basket]] = await reading('a.ts', text, (source) => [
    source.occurrences('a.ts', 'total'),
    source.symbols('a.ts'),
  ])
  expect(places.map(({ line, column, role }) => `${line}:${column} ${role}`)).toEqual([
    '1:9 import',
    '1:25 import',
    '2:3 comment',
    '4:10 string',
    '4:19 use',
    '6:15 use',
    '6:37 definition',
  ])
  expect(basket).toMatchObject({ name: 'basket', line: 3, column: 16, fromLine: 3, toLine: 5 })
})

test.each([
  ['a.ex', 'def total do\nend'],
  ['deep.js', `let total\nconst a = ${'{a:'.repeat(20_000)}1${'}'.repeat(20_000)}`],
  ['pattern.js', `let total\nconst ${'['.repeat(20_000)}a${']'.repeat(20_000)} = 1`],
  ['bundle.js', `def total\n${'a;'.repeat(300_000)}`],
])('what %s defines is not known, and its words are still found', async (name, text) =>
  expect(
    await reading(name, text, (source) => [source.symbols(name), source.occurrences(name, 'total')]),
  ).toEqual([undefined, [{ line: 1, column: 4, role: 'unknown' }]]),
)
