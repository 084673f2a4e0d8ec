import { useRef, type PointerEvent, type ReactNode } from 'react'
import { useLayout } from './layout'

const sides = {
  plans: { Element: 'nav', setting: 'plansWidth', min: 180, max: 480, grows: 1 },
  code: { Element: 'section', setting: 'codeWidth', min: 300, max: 1200, grows: -1 },
  panel: { Element: 'aside', setting: 'panelWidth', min: 300, max: 900, grows: -1 },
} as const

interface SidePaneProps {
  side: keyof typeof sides
  label: string
  children: ReactNode
}

/** A pane beside the editor, resized by its edge with the pointer or the arrow keys. */
export function SidePane({ side, label, children }: SidePaneProps) {
  const { Element, setting, min, max, grows } = sides[side]
  const width = useLayout((layout) => layout[setting])
  const pane = useRef<HTMLElement>(null)

  // A narrow window holds the pane below its set width, so a move starts from what is on the screen.
  function moveEdge(to: (edge: number) => number) {
    const box = pane.current?.getBoundingClientRect()
    if (!box) return
    const edge = grows === 1 ? box.right : box.left
    useLayout.setState({
      [setting]: Math.round(Math.min(max, Math.max(min, box.width + grows * (to(edge) - edge)))),
    })
  }
  const drag = ({ currentTarget, pointerId, clientX }: PointerEvent) => {
    if (currentTarget.hasPointerCapture(pointerId)) moveEdge(() => clientX)
  }

  return (
    <Element ref={pane} className={`side-pane ${side}`} data-pane={side} aria-label={label} style={{ width }}>
      {children}
      <div
        className="edge"
        role="separator"
        tabIndex={0}
        aria-label={`Width of ${label}`}
        aria-orientation="vertical"
        aria-valuemin={min}
        aria-valuemax={max}
        aria-valuenow={width}
        onPointerDown={(event) => {
          event.preventDefault()
          event.currentTarget.setPointerCapture(event.pointerId)
        }}
        onPointerMove={drag}
        onDoubleClick={() => useLayout.setState({ [setting]: useLayout.getInitialState()[setting] })}
        onKeyDown={({ key }) => {
          if (key === 'ArrowLeft' || key === 'ArrowRight')
            moveEdge((edge) => edge + (key === 'ArrowLeft' ? -16 : 16))
        }}
      />
    </Element>
  )
}
