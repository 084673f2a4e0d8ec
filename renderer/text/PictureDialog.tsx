import { Minus, Plus } from 'lucide-react'
import { type PointerEvent, useCallback, useRef, useState } from 'react'
import type { Picture } from '#shared/blocks/diagram'
import { Button } from '../ui/Button'
import { Dialog } from '../ui/Dialog'
import { closeDialog } from '../workspace/store'
import './picture.css'

/** The picture's scale, and how far its middle is from the middle of the frame. */
interface Camera {
  scale: number
  x: number
  y: number
}

const zoomStep = 1.25
const panStep = 80
const margin = 32
const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most)

/** A diagram as large as the window, to zoom and pan. */
export function PictureDialog({ picture, onComment }: { picture: Picture; onComment?: () => void }) {
  const { src, alt, width, height } = picture
  const frame = useRef<HTMLDivElement>(null)
  const [camera, setCamera] = useState<Camera>({ scale: 1, x: 0, y: 0 })
  const grip = useRef({ x: 0, y: 0 })

  /** Some of the picture always stays in the frame. */
  function move(change: (before: Camera) => Camera) {
    setCamera((before) => {
      const { scale, x, y } = change(before)
      const [across, down] = [(width * scale) / 2, (height * scale) / 2]
      return { scale, x: clamp(x, -across, across), y: clamp(y, -down, down) }
    })
  }
  const pan = (x: number, y: number) => move((before) => ({ ...before, x: before.x + x, y: before.y + y }))
  /** The point `at` stays where it is. */
  const zoom = (by: number, at = { x: 0, y: 0 }) =>
    move((before) => {
      const scale = clamp(before.scale * by, 0.05, 8)
      const grown = scale / before.scale
      return { scale, x: at.x - (at.x - before.x) * grown, y: at.y - (at.y - before.y) * grown }
    })
  const fit = () => frame.current && setCamera(fitted(frame.current, picture))
  const setFrame = useCallback(
    (node: HTMLDivElement | null) => {
      frame.current = node
      if (node) setCamera(readable(node, picture))
    },
    [picture],
  )

  const keys: Record<string, () => unknown> = {
    '+': () => zoom(zoomStep),
    '=': () => zoom(zoomStep),
    '-': () => zoom(1 / zoomStep),
    '0': fit,
    ArrowLeft: () => pan(panStep, 0),
    ArrowRight: () => pan(-panStep, 0),
    ArrowUp: () => pan(0, panStep),
    ArrowDown: () => pan(0, -panStep),
  }
  function onKeyDown(event: KeyboardEvent) {
    const run = keys[event.key]
    if (!run || event.ctrlKey || event.metaKey || event.altKey) return
    event.preventDefault()
    run()
  }
  function drag({ currentTarget, pointerId, type, clientX: x, clientY: y }: PointerEvent) {
    if (type === 'pointerdown') currentTarget.setPointerCapture(pointerId)
    else if (currentTarget.hasPointerCapture(pointerId)) pan(x - grip.current.x, y - grip.current.y)
    grip.current = { x, y }
  }

  function comment() {
    closeDialog()
    // The closing dialog gives the focus back first, and would otherwise take it from the comment's field.
    setTimeout(() => onComment?.())
  }

  const footer = (
    <>
      <span className="picture-help">Drag or use the arrow keys to move. Scroll to zoom.</span>
      <Button icon={Minus} title="Zoom out (-)" onClick={keys['-']} />
      <output aria-label="Zoom">{Math.round(camera.scale * 100)}%</output>
      <Button icon={Plus} title="Zoom in (+)" onClick={keys['+']} />
      <Button shortcut="0" onClick={fit}>
        Fit
      </Button>
      {onComment && <Button onClick={comment}>Comment</Button>}
    </>
  )
  return (
    <Dialog title="Diagram" onClose={closeDialog} footer={footer} onKeyDown={onKeyDown}>
      <div
        ref={setFrame}
        className="picture-frame"
        onPointerDown={drag}
        onPointerMove={drag}
        onWheel={({ currentTarget, clientX, clientY, deltaY }) => {
          const box = currentTarget.getBoundingClientRect()
          const at = { x: clientX - box.x - box.width / 2, y: clientY - box.y - box.height / 2 }
          zoom(zoomStep ** clamp(-deltaY / 100, -1, 1), at)
        }}
      >
        <img
          {...{ src, alt }}
          draggable={false}
          style={{
            width: width * camera.scale,
            height: height * camera.scale,
            translate: `calc(${camera.x}px - 50%) calc(${camera.y}px - 50%)`,
          }}
        />
      </div>
    </Dialog>
  )
}

function fitted({ clientWidth, clientHeight }: HTMLElement, { width, height }: Picture): Camera {
  return { scale: Math.min(2, (clientWidth - margin) / width, (clientHeight - margin) / height), x: 0, y: 0 }
}

/** A tall picture opens at its top, and not so small that all of it fits. */
function readable(frame: HTMLElement, picture: Picture): Camera {
  const scale = Math.max(
    fitted(frame, picture).scale,
    Math.min(1, (frame.clientWidth - margin) / picture.width),
  )
  return { scale, x: 0, y: Math.max(0, (picture.height * scale + margin - frame.clientHeight) / 2) }
}
