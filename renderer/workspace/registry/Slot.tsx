import type { SlotName } from './feature'
import { slotItems } from './registry'

/** Draws what the features have registered for one place in the window. */
export const Slot = ({ name }: { name: SlotName }) =>
  slotItems.map(({ slot, View }, index) => slot === name && <View key={index} />)
