import { EditorView } from '@codemirror/view'
import { type Ref, useImperativeHandle, useLayoutEffect, useRef } from 'react'
import type { EditorHandle, EditorProps } from './contract'
import { createState } from './create-state'
import { createHandle } from './handle'
import { propsOf, setProps } from './props'
import { switching } from './switch-mode'
import './editor.css'
import './cards.css'
import './typeset/typeset.css'

export function Editor({ ref, ...props }: EditorProps & { ref?: Ref<EditorHandle> }) {
  const parent = useRef<HTMLDivElement>(null)
  const view = useRef<EditorView>(null)

  useLayoutEffect(() => {
    const shown = view.current
    if (!shown)
      view.current = new EditorView({ parent: parent.current ?? undefined, state: createState(props) })
    else if (propsOf(shown.state).mode === props.mode) shown.dispatch({ effects: setProps.of(props) })
    else shown.dispatch({ effects: [setProps.of(props), ...switching(shown, props.mode)] })
  })
  useLayoutEffect(
    () => () => {
      view.current?.destroy()
      view.current = null
    },
    [],
  )
  useImperativeHandle(ref, () => createHandle(view.current as EditorView), [])

  return <div ref={parent} className="plan-editor" />
}
