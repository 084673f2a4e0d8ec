import { useState } from 'react'
import type { SigningKey } from '#shared/protocol/publishing'
import { Banner } from '../ui/Banner'
import { TextField } from '../ui/TextField'
import { useAnswer } from '../workspace/host/ask'

const otherFile = 'other'

/** The user's keys, and the one that is picked. `path` is a key's file that was typed in. */
export function useKeys(plan: string) {
  const found = useAnswer('publish.keys', { plan })
  const [picked, pick] = useState<string>()
  const [path, setPath] = useState('')
  const keys = found.result ?? []
  const source = picked ?? keys[0]?.source ?? otherFile
  const typed = useAnswer(
    'publish.keys',
    source === otherFile && path.trim() ? { plan, source: path.trim() } : undefined,
  )
  const chosen: SigningKey | undefined =
    source === otherFile
      ? typed.fresh
        ? typed.result?.[0]
        : undefined
      : keys.find((each) => each.source === source)
  const error = found.error ?? (typed.fresh ? typed.error : undefined)
  return { loaded: found.fresh, keys, chosen, source, pick, path, setPath, error }
}

export function KeyChoice({ loaded, keys, source, pick, path, setPath, error }: ReturnType<typeof useKeys>) {
  if (!loaded) return null
  return (
    <>
      {keys.length > 0 ? (
        <label className="labelled">
          <span>Sign with</span>
          <select value={source} onChange={({ target }) => pick(target.value)}>
            {keys.map((each) => (
              <option key={each.source} value={each.source}>
                {each.label}
              </option>
            ))}
            <option value={otherFile}>Another file…</option>
          </select>
        </label>
      ) : (
        <Banner tone="accent">
          Reviews are signed with an SSH key, and none is in ~/.ssh or in ssh-agent. Make one in a terminal
          with <code>ssh-keygen -t ed25519</code>, or name its file.
        </Banner>
      )}
      {source === otherFile && (
        <TextField
          label="The key’s file"
          placeholder="The key’s file, such as ~/.ssh/id_ed25519"
          value={path}
          onChange={setPath}
        />
      )}
      {error && <p className="muted">{error}</p>}
    </>
  )
}
