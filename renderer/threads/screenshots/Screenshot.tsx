import { useEffect, useState } from 'react'
import { messageOf } from '#shared/protocol/refusal'
import { onDemand } from '../../ui/on-demand'
import { usePlanStore } from '../../workspace/plan/shown'
import { closeDialog, showDialog } from '../../workspace/store'
import { pictureOf } from './pictures'

const Dialog = onDemand(() => import('../../ui/Dialog').then((module) => module.Dialog))

const enlarge = (url: string) =>
  showDialog(
    <Dialog title="Screenshot" wide onClose={closeDialog}>
      <img className="screenshot-large" src={url} alt="The screenshot, enlarged" />
    </Dialog>,
  )

/** Its height is fixed, so that no card moves when the picture arrives. */
export function Screenshot({ name }: { name: string }) {
  const store = usePlanStore()
  const [{ url, error }, setState] = useState<{ url?: string; error?: string }>({})
  useEffect(() => {
    pictureOf(store, name).then(
      (picture) => setState({ url: picture }),
      (refusal: unknown) => setState({ error: messageOf(refusal) }),
    )
  }, [store, name])
  if (error) return <span className="muted">{error}</span>
  return (
    <button
      type="button"
      className="screenshot"
      title="Enlarge the screenshot"
      onClick={() => url && enlarge(url)}
    >
      {url && (
        <img
          src={url}
          alt="Screenshot"
          onError={() => setState({ error: 'This screenshot cannot be drawn.' })}
        />
      )}
    </button>
  )
}
