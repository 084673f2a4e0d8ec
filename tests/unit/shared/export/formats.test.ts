import { expect, test } from 'vitest'
import { userSetup } from '#shared/export/user-setup'
import { parsePlan } from '#shared/plan/parse'
import { dialects } from '../../../support/review'

const exported = (text) => ({ name: 'plan.md', source: text, plan: parsePlan(text) })

test('the set-up checklist has every variable and task, as text', () => {
  const setup = `user_setup:
  - service: stripe
    why: Takes <b>payments</b>
    env_vars:
      - name: STRIPE_KEY
        source: Dashboard | API keys
    dashboard_config:
      - task: Create a webhook
        location: Developers
    local_dev: [stripe listen]
wave: 1`
  expect(userSetup([exported(dialects.gsd().replace('wave: 1', setup))])).toMatchInlineSnapshot(`
    "# User setup

    **Status:** Incomplete

    ## stripe

    Takes \\<b>payments\\</b> (plan.md)

    ### Environment variables

    | Done | Variable | Source |
    |---|---|---|
    | [ ] | STRIPE_KEY | Dashboard \\| API keys |

    ### Dashboard configuration

    - [ ] Create a webhook; location: Developers

    ### local dev

    - [ ] stripe listen
    "
  `)
  expect(userSetup([exported(dialects.gsd().replace('wave: 1', 'user_setup: []'))])).toBeUndefined()
})
