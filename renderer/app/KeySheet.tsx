import { Key } from '../ui/Button'
import { Dialog } from '../ui/Dialog'
import { actions } from './actions'
import type { Tab } from './layout'
import { closeDialog, may } from './store'

const keysOf = (scope?: Tab) =>
  actions.flatMap((action) =>
    action.key && action.scope === scope && !(action.id === 'stance' && may('owner'))
      ? [[action.title.replace('…', ''), action.key]]
      : [],
  )

/** The editor, the lists and the text fields hear their own keys. */
const sections = () => ({
  Anywhere: keysOf(),
  'In the editor': [
    ['Comment on the selection', 'Mod+Alt+M'],
    ['Suggest other words', 'Mod+Alt+S'],
    ['Ask for deletion', 'Mod+Alt+D'],
    ['Go to the next finding', 'F8'],
    ['Fix the finding', 'Mod+.'],
    ['Find and replace', 'Mod+F'],
  ],
  'In a comment': [
    ['Save', 'Mod+Enter'],
    ['Close, keeping the draft', 'Escape'],
  ],
  'In a list': [
    ['Next', 'J', 'ArrowDown'],
    ['Previous', 'K', 'ArrowUp'],
    ['Go to its text', 'Enter'],
  ],
  Steps: keysOf('steps'),
  Threads: keysOf('threads'),
  Checks: keysOf('checks'),
})

export const KeySheet = () => (
  <Dialog title="Keys" wide onClose={closeDialog}>
    <div className="key-sheet">
      {Object.entries(sections()).map(([heading, rows]) => (
        <section key={heading}>
          <h3 className="eyebrow">{heading}</h3>
          <dl>
            {rows.map(([title, ...keys]) => (
              <div key={title}>
                <dt>{title}</dt>
                <dd className="buttons">
                  {keys.map((key) => (
                    <Key key={key} name={key} />
                  ))}
                </dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </div>
  </Dialog>
)
