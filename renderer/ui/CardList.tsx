import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual'
import {
  useCallback,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  type KeyboardEvent,
  type ReactNode,
} from 'react'
import { isKey, takesText } from './keys'

export interface ListRow {
  key: string
  /** What a screen reader calls it. A row with no name, such as a heading, cannot be selected. */
  name?: string
}

interface CardListProps<Row> {
  label: string
  rows: Row[]
  /** The key of the selected row. */
  active?: string
  onActivate(row: Row): void
  onEnter?(row: Row): void
  /** A usual row's height. */
  estimate: number
  empty?: ReactNode
  className?: string
  children(row: Row, active: boolean): ReactNode
}

function rowAfterKey<Row extends ListRow>(event: globalThis.KeyboardEvent, rows: Row[], at: number) {
  const any = (...keys: string[]) => keys.some((key) => isKey(event, key))
  if (any('ArrowDown', 'J')) return rows.find(({ name }, index) => name && index > at)
  if (any('ArrowUp', 'K')) return rows.findLast(({ name }, index) => name && index < at)
  if (any('Home')) return rows.find(({ name }) => name)
  return any('End') ? rows.findLast(({ name }) => name) : undefined
}

/** A virtualised list. The selected row is its one tab stop, and the keyboard's focus follows the selection. */
export function CardList<Row extends ListRow>(props: CardListProps<Row>) {
  const { label, rows, active, onActivate, onEnter, estimate, empty, className = '', children } = props
  const scroller = useRef<HTMLDivElement>(null)
  const focused = useRef<Element>(undefined)
  /** The user has not touched the list since the selection last moved. */
  const following = useRef(false)
  const at = rows.findIndex(({ key }) => key === active)
  const entry = at >= 0 ? at : rows.findIndex(({ name }) => name)
  // New keys make the list measure every row again, and typing seldom changes them.
  const joined = useMemo(() => rows.map(({ key }) => key).join('\0'), [rows])
  const keys = useMemo(() => joined.split('\0'), [joined])
  // oxlint-disable-next-line react/incompatible-library -- The rule is for the React Compiler, which is not used.
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => estimate,
    getItemKey: useCallback((index: number) => keys[index] ?? index, [keys]),
    // The row with the focus must outlive scrolling.
    rangeExtractor: useCallback(
      (range: Parameters<typeof defaultRangeExtractor>[0]) =>
        [...new Set([...defaultRangeExtractor(range), Math.max(entry, 0)])].sort((a, b) => a - b),
      [entry],
    ),
    overscan: 3,
    useFlushSync: false,
  })

  useEffect(() => {
    following.current = at >= 0
    if (at >= 0) list.scrollToIndex(at)
  }, [list, at, active])

  // Rows grow as their words arrive, which must not push the selected one out of sight.
  const height = list.getTotalSize()
  useEffect(() => {
    if (following.current)
      scroller.current?.querySelector('[data-entry]')?.scrollIntoView({ block: 'nearest' })
  }, [height])
  const letGo = () => void (following.current = false)

  useLayoutEffect(() => {
    const now = document.activeElement
    const lost = now === document.body && focused.current?.isConnected === false
    const onRow = now?.matches('.list-row, .card-list') && scroller.current?.contains(now)
    const onPanel = now?.matches('[role=tabpanel]') && now.contains(scroller.current)
    if (!lost && !onRow && !onPanel) return
    const row = scroller.current?.querySelector<HTMLElement>('[data-entry]')
    ;(row ?? scroller.current)?.focus({ preventScroll: true })
  })

  function press(event: KeyboardEvent) {
    if (takesText(event.target)) return
    const next = rowAfterKey(event.nativeEvent, rows, at)
    const row = rows[at]
    if (next) {
      event.preventDefault()
      scroller.current?.focus({ preventScroll: true })
      onActivate(next)
      if (next === row) scroller.current?.querySelector<HTMLElement>('[data-entry]')?.focus()
    } else if (row && isKey(event.nativeEvent, 'Enter') && document.activeElement?.matches('.list-row')) {
      event.preventDefault()
      onEnter?.(row)
    }
  }

  return (
    <div
      ref={scroller}
      className={`card-list ${className}`}
      tabIndex={entry < 0 ? 0 : -1}
      onWheel={letGo}
      onPointerDown={letGo}
      onKeyDownCapture={letGo}
      onKeyDown={press}
      onFocus={({ target }) => (focused.current = target)}
      onBlur={({ target }) =>
        queueMicrotask(
          () => target.isConnected && focused.current === target && (focused.current = undefined),
        )
      }
    >
      <div role="list" aria-label={label} style={{ height }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const row = rows[index]
          return (
            row && (
              <div
                key={row.key}
                ref={list.measureElement}
                role="listitem"
                className="list-row"
                style={{ transform: `translateY(${start}px)` }}
                aria-label={row.name}
                aria-current={index === at || undefined}
                data-index={index}
                data-entry={index === entry || undefined}
                tabIndex={row.name ? (index === entry ? 0 : -1) : undefined}
                onFocus={({ target, currentTarget }) =>
                  target === currentTarget && index !== at && onActivate(row)
                }
                onClickCapture={() => row.name && index !== at && onActivate(row)}
              >
                {children(row, index === at)}
              </div>
            )
          )
        })}
      </div>
      {entry < 0 && empty}
    </div>
  )
}
