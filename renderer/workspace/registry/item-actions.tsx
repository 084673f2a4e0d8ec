import { Button } from '../../ui/Button'
import { hasPlan } from '../store'
import type { Action } from './feature'

/** What can be done to a step, thread or finding: a button on its card, and a key while it is selected. */
export interface ItemAction<Item> {
  id: string
  /** For the sheet of keys: "Delete the step". */
  title: string
  /** For the button: "Delete". With none, there is only the key. */
  label?: string
  key: string
  when(item: Item): boolean
  run(item: Item): unknown
}

interface ItemButtonsProps<Item> {
  actions: ItemAction<Item>[]
  item: Item
  /** The keys act on this item now. */
  keys: boolean
}

export function ItemButtons<Item>({ actions, item, keys }: ItemButtonsProps<Item>) {
  const offered = actions.filter((action) => action.label && action.when(item))
  return (
    offered.length > 0 && (
      <div className="card-buttons">
        {offered.map((action) => (
          <Button
            key={action.id}
            look="quiet"
            shortcut={keys ? action.key : undefined}
            onClick={() => action.run(item)}
          >
            {action.label}
          </Button>
        ))}
      </div>
    )
  )
}

/** Turns item actions into window actions, which act on the selected item while the panel `scope` has the focus. */
export const onSelected = <Item,>(
  scope: string,
  selected: () => Item | undefined,
  table: ItemAction<Item>[],
) =>
  table.map((action): Action => ({
    ...action,
    scope,
    when() {
      const item = hasPlan() ? selected() : undefined
      return !!item && action.when(item)
    },
    run() {
      const item = selected()
      return item && action.run(item)
    },
  }))
