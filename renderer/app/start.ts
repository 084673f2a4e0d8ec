import { messageOf } from '#shared/protocol/refusal'
import { complain } from '../ui/toasts'
import { connection } from './connection'
import { listenForKeys } from './keyboard'
import { openPath, reopenByPath, showProject, showWait, updatePlans } from './navigation'
import { followQueue, notify, offer } from './queue'
import { link, native } from './route'
import { may, useApp } from './store'

async function openFirst() {
  if (!may('owner')) return showProject(await connection.send('project.shared', {}))
  // A hook starts the app behind the user's work.
  const followed = followQueue().then((arrived) => document.hasFocus() || arrived.forEach(notify))
  const path = link.get('path')
  if (path) return openPath(path)
  const [[recent]] = await Promise.all([connection.send('project.recent', {}), followed])
  const waiting = useApp.getState().queue.find(({ state }) => state === 'waiting')
  if (waiting) return showWait(waiting)
  return recent ? openPath(recent.root) : useApp.setState({ loading: false })
}

/** The host forgets what a socket followed. */
async function followAgain() {
  if (!may('owner')) return useApp.setState({ project: await connection.send('project.shared', {}) })
  const arrived = await followQueue()
  // By now, a project that was asked for while the host was away is the open one.
  const { project } = await connection.send('project.open', { path: useApp.getState().project?.root ?? '' })
  useApp.setState({ project })
  const shown = useApp.getState().open?.getState().id
  if (!project.plans.some(({ id }) => id === shown)) await reopenByPath()
  offer(arrived)
}

/** Keeps the app's store in step with the host. */
export function start(): void {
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
  if (native)
    import('../desktop/desktop').then(({ joinDesktop }) => native && joinDesktop(native)).catch(complain)
  addEventListener('focus', () => {
    const root = useApp.getState().project?.root
    if (root && connection.state.kind === 'online')
      connection.send('project.rescan', { root }).catch(complain)
  })
  // A new link pasted over this one changes only the fragment.
  addEventListener('hashchange', () => location.reload())
  listenForKeys()
}
