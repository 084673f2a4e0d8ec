// Takes the pictures of docs/guide/reviewing-in-git.md: npm run screenshots
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import which from 'which'
import { expect, test } from '../support/e2e'
import { commitAll, gitIn, makeKey, signedReview } from '../support/publishing'
import { openExample, photograph } from './stage'

const plan = 'docs/plans/rate-limiting.md'

test('reviewing in git', async ({ box }) => {
  const git = gitIn(box)
  box.copyExample()
  box.write('.planroom.yml', 'approvals: 2\n')
  git('init')
  git('config', 'user.email', 'ann@example.com')
  commitAll(git)
  box.write(join(box.home, '.ssh/config'), '')
  makeKey(join(box.home, '.ssh'), 'id_ed25519', { signer: 'ann@example.com' })
  const bob = makeKey(box.folder, 'bob')
  const ann = await openExample(box, plan)
  symlinkSync(which.sync('ssh-keygen'), join(box.env.PATH, 'ssh-keygen'))

  await ann.press('Alt+u')
  await expect(ann.dialog.getByRole('region')).toContainText('position: comment')
  await photograph(box, ann.page, 'publish', ann.dialog)
  await ann.button('Sign and publish').click()
  await expect(ann.dialog).toBeHidden()

  const signers = box.read('.planroom/allowed_signers')
  box.write('.planroom/allowed_signers', signers + bob.line)
  const repository = /planroom-repository: (.+)/.exec(signers)[1]
  const on = { kind: 'text', quote: '60 requests a minute', line: 10, column: 27 }
  const date = new Date().toISOString()
  const threads = [{ id: 'a'.repeat(12), date, on, body: 'The search box alone sends more than that.' }]
  const body = { note: 'Too low for search.', threads }
  const review = signedReview(bob, box.read(plan), { plan, repository, position: 'object' }, { body })
  box.write(review.name, review.content)
  await ann.page.getByRole('button', { name: /^New comment/ }).click()
  await expect(ann.panel).toContainText('60 requests a minute')
  await photograph(box, ann.page, 'published')
})
