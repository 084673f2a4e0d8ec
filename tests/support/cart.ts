import { execFileSync } from 'node:child_process'

export const cartPlanPath = 'docs/plans/discounts.md'

export const cartPlan = `# Discount codes at checkout

**Goal:** a customer types a code, and sees the new total before paying.

## Step 1: Validate a code

Create \`src/cart/discount.ts\`. It reads the table through the existing \`query()\` helper.

## Step 2: Apply it to the total

Modify \`src/cart/store.ts\`: add a required \`discount\` parameter to \`cartTotal()\`, and round half up.
Update \`src/cart/store.test.ts:3\`. The texts are in \`messages.ts\`.

## Step 3: Send it with the order

Modify \`src/api/order.ts\` to accept the code. Delete \`src/coupons.ts\`.
`

const filler = Array.from({ length: 60 }, (_, index) => `export const limit${index} = ${index}\n`).join('')

/** `cartTotal` is at lines 61 to 63 of the store. */
export const cartFiles = {
  '.gitignore': '.env\n.planning\n',
  'src/cart/store.ts': `${filler}export function cartTotal(): number {\n  return lines.reduce(sum, 0)\n}\n`,
  'src/cart/store.test.ts':
    "import { cartTotal } from './store'\n\ntest('is empty', () => cartTotal() === 0)\n",
  'src/cart/messages.ts': "export const empty = 'Your cart is empty'\n",
  'src/mail/messages.ts': "// The receipt shows cartTotal.\nexport const thanks = 'Thank you'\n",
  'src/mail/receipt.ts':
    "import { cartTotal } from '../cart/store'\n\nexport const owed = () => cartTotal() + postage\n",
  'src/api/orders.ts': 'export function placeOrder() {}\n',
  'src/coupons.ts': 'export const coupons = []\n',
  'src/db.ts': 'export function query(sql: string) {}\n',
}

/** Makes the sandbox's project a git repository that tracks a small shop and a plan for it. */
export function writeCart(box, files = {}) {
  for (const [path, text] of Object.entries({ ...cartFiles, [cartPlanPath]: cartPlan, ...files }))
    box.write(path, text)
  const git = (...args) => execFileSync('git', args, { cwd: box.project, env: box.env })
  git('init', '--quiet')
  git('add', '.')
  return git
}
