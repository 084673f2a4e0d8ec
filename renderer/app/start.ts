import { messageOf } from '#shared/protocol/refusal'
import { complain } from '../ui/toasts'
import { connection } from '../workspace/host/connection'
import { link } from '../workspace/host/route'
import { openPath, reopenByPath, showProject, showWait, updatePlans } from '../workspace/navigation'
import { features, register } from '../workspace/registry/registry'
import { may, useApp } from '../workspace/store'
import { allFeatures } from './features'
import { listenForKeys } from './keyboard'

const followQueue = async () => useApp.setState({ queue: await connection.send('queue.follow', {}) })

function announceConnected(again: boolean) {
  for (const feature of features) feature.onOwnerConnected?.(again)
}

async function openFirst() {
  if (!may('owner')) return showProject(await connection.send('project.shared', {}))

  const followed = followQueue().then(() => announceConnected(false))
  const path = link.get('path')
  if (path) return openPath(path)
  const [[recent]] = await Promise.all([connection.send('project.recent', {}), followed])
  const waiting = useApp.getState().queue.find(({ state }) => state === 'waiting')
  if (waiting) return showWait(waiting)
  return recent ? openPath(recent.root) : useApp.setState({ loading: false })
}

/** After a reconnection, subscribes again: the host forgets what a closed socket followed. */
async function followAgain() {
  if (!may('owner')) return useApp.setState({ project: await connection.send('project.shared', {}) })
  await followQueue()
  // The root is read only now, since the user may have asked for another project while the host was away.
  const { project } = await connection.send('project.open', { path: useApp.getState().project?.root ?? '' })
  useApp.setState({ project })
  const shown = useApp.getState().open?.getState().id
  if (!project.plans.some(({ id }) => id === shown)) await reopenByPath()
  announceConnected(true)
}

/** Registers the features, and keeps the app's store in step with the host. */
export function start(): void {
  register(allFeatures)
  connection.on('state', (state) => useApp.setState({ link: state }))
  connection.on('welcome', (welcome) => {
    useApp.setState(welcome)
    document.documentElement.dataset.theme = welcome.preferences.theme
  })
  connection.on('plans', updatePlans)
  connection.whenever(() => {
    if (useApp.getState().project) followAgain().catch(complain)
    else
      openFirst().catch((error: unknown) =>
        useApp.setState({
          loading: false,
          failure: { title: 'Nothing could be opened', message: messageOf(error) },
        }),
      )
  })
  for (const feature of features) feature.start?.()
  addEventListener('focus', () => {
    const root = useApp.getState().project?.root
    if (root && connection.state.kind === 'online')
      connection.send('project.rescan', { root }).catch(complain)
  })
  // A new link pasted over this one changes only the fragment.
  addEventListener('hashchange', () => location.reload())
  listenForKeys()
}
