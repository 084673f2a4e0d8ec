import { expect, test } from 'vitest'
import { unpublishedVerdict } from '../../../electron/host/publishing/position'
import { headerFor, planText } from '../../support/publishing'

test('an unpublished approval does not lift an objection that its signer has since made in another clone', () => {
  const round = { id: 'first', verdict: 'approve', at: Date.parse('2027-01-04T12:00:00Z') }
  const positionAfter = (date) => {
    const header = headerFor('ann', planText, { position: 'object', date })
    const own = [{ id: 'a', header, body: { text: planText } }]
    return unpublishedVerdict({ round, text: planText }, planText, own)?.position
  }
  expect(positionAfter('2027-01-03T12:00:00Z')).toBe('approve')
  expect(positionAfter('2027-01-05T12:00:00Z')).toBeUndefined()
})
