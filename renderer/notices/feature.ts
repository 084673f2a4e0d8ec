import type { Feature } from '../workspace/registry/feature'
import { Notices } from './Notices'

export const noticesFeature: Feature = {
  items: [{ slot: 'notices', order: 10, View: Notices }],
}
