import { expect, it } from 'vitest'
import { cartFiles, cartPlan } from '../../../support/cart'
import { check, checkAlone, gsdPlan, task } from '../fixture'
import { withGrammars } from '../memory-source'

await withGrammars('a.ts')

const tree = { ...cartFiles, 'package.json': '{ "scripts": { "test": "vitest run" } }' }
const rulesIn = ({ found }) => found.filter(({ dimension }) => dimension === 'code').map(({ rule }) => rule)

/** The same words as a step's text, as a box to tick, in a plan with no steps, and as a GSD task's action. */
const dialects = {
  headings: (words) =>
    checkAlone(`# Plan\n\n## Step 1: Work\n\n${words}\n\n## Step 2: End\n\nEnd.\n`, { tree }),
  boxes: (words) =>
    checkAlone(`## 1. Work\n\n- [ ] 1.1 ${words.replaceAll('\n', '\n  ')}\n- [ ] 1.2 End\n`, { tree }),
  notes: (words) => checkAlone(`# Plan\n\n${words}\n`, { tree }),
  gsd: (words) =>
    check(gsdPlan({}, [task({ files: 'src/db.ts', read_first: undefined, action: `\n${words}\n` })]), {
      tree,
    }),
}

const stale = '\n\n```ts\nexport function cartTotal(): number {\n  return lines.reduce(add, 1)\n}\n```'

const falseClaims = {
  'file-to-modify-missing': [
    'Modify `src/cart/basket.ts`.',
    'Update src/cart/basket.ts to round half up.',
    'Also edit the file `src/cart/basket.ts`.',
    'This step modifies `src/cart/basket.ts`.',
    'Make the same change in `src/cart/basket.ts`.',
    'Apply the fix to `src/cart/basket.ts`.',
    '`src/cart/basket.ts` needs to be updated.',
    'Modify the existing file `lib/tax/basket.ts`.',
    'Files to modify: `src/db.ts`, `src/cart/basket.ts`',
    'Files to change:\n- `src/db.ts`\n- `src/cart/basket.ts`',
    'Files:\n- `src/db.ts`\n- `src/cart/stores.ts`',
  ],
  'file-to-read-missing': [
    'Read `src/cart/basket.ts` first.',
    'The rounding is implemented in `src/cart/basket.ts`.',
    '`src/cart/basket.ts` already rounds.',
    '`src/cart/basket.ts` contains the rounding.',
  ],
  'file-exists': [
    'Create `src/coupons.ts`.',
    'Create a new file `src/coupons.ts`.',
    'Create a new file at `src/coupons.ts`.',
    'Create a new module called `src/coupons.ts`.',
    'Create the file src/coupons.ts with the codes.',
    'New file: `src/coupons.ts`',
    'Add `src/coupons.ts` (new file).',
  ],
  'symbol-missing': [
    'Update the existing `basketSum()` in `src/cart/store.ts`.',
    'Update the existing function `basketSum` to round.',
    'Call the existing `basketSum()`.',
    'Modify `basketSum()`.',
    'In `src/cart/store.ts`, modify the `basketSum` function.',
    'The `basketSum` function in `src/cart/store.ts` rounds down.',
    '`basketSum()` already exists.',
    'Rename `basketSum` to `sumOfBasket`.',
    '`src/cart/store.ts` already exports `basketSum`.',
  ],
  'symbol-elsewhere': [
    'Update the existing `placeOrder()` in `src/cart/store.ts`.',
    'In `src/cart/store.ts` (and its tests), replace the `placeOrder` stub.',
    '`src/cart/store.ts` defines `placeOrder`.',
    'See `placeOrder` (defined in `src/cart/store.ts`).',
  ],
  'symbol-exists': [
    'Add a new function `placeOrder()` to `src/api/orders.ts`.',
    'Create `placeOrder()` in `src/api/orders.ts`.',
  ],
  'line-past-end': [
    '`cartTotal` at `src/cart/store.ts:923` rounds down.',
    'See src/cart/store.ts:923.',
    'Edit `src/cart/store.ts` at line 923.',
    'Edit line 923 in `src/cart/store.ts`.',
  ],
  'line-moved': [
    '`cartTotal` at `src/cart/store.ts:12` rounds down.',
    '`cartTotal()` is defined at `src/cart/store.ts:12`.',
    'See `src/cart/store.ts:12` (`cartTotal`).',
    'Update `cartTotal` on line 12 of `src/cart/store.ts`.',
    'Update `cartTotal` in `src/cart/store.ts` (line 12).',
    '`src/cart/store.ts:12` defines `cartTotal`.',
  ],
  'quote-differs': [
    `Current code in \`src/cart/store.ts\`:${stale}`,
    `The current code of \`src/cart/store.ts\` is:${stale}`,
    `\`src/cart/store.ts\` currently contains:${stale}`,
    `Existing code (\`src/cart/store.ts\`):${stale}`,
    `In \`src/cart/store.ts\`, the code currently looks like this:${stale}`,
    `Replace this code in \`src/cart/store.ts\`:${stale}`,
    `Modify \`src/cart/store.ts\`. Before:${stale}`,
  ],
  'users-left-out': [
    'Rename `cartTotal` to `basketTotal`.',
    'Rename `cartTotal()` in `src/cart/store.ts` to `basketTotal()`.',
    'Rename the function `cartTotal` → `basketTotal`.',
    'Remove `cartTotal()` from `src/cart/store.ts`.',
    'Change the signature of `cartTotal()` in `src/cart/store.ts` to take a discount.',
    'Change `cartTotal()` in `src/cart/store.ts` to take a second argument.',
    'Modify `src/cart/store.ts`: add a required `discount` parameter to `cartTotal()`, and round half up.',
  ],
  'command-script-missing': ['Run `npm run nope`.', 'Verify with:\n\n```sh\nnpm run nope\n```'],
}

it.each(Object.entries(falseClaims).flatMap(([rule, all]) => all.map((words) => [rule, words])))(
  '%s is found in %j, in every dialect',
  (rule, words) => {
    const missedIn = Object.keys(dialects).filter((name) => !rulesIn(dialects[name](words)).includes(rule))
    expect(missedIn).toEqual([])
  },
)

it("finds the caller that the shop's plan leaves out", () =>
  expect(checkAlone(cartPlan, { tree }).of('users-left-out')).toMatchObject([
    { evidence: 'It is used in src/mail/receipt.ts:3.' },
  ]))
