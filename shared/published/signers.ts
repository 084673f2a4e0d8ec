/** One line of `allowed_signers`. `ssh-keygen` judges its options; this tells only whom it names. */
export interface SignerLine {
  names: string[]
  /** In base64. */
  key: string
  /** The key signs certificates, and not reviews. */
  authority: boolean
}

export interface Signers {
  lines: SignerLine[]
  /** From the comment `# planroom-repository: <id>`. With it, only statements that carry that id count. */
  repository?: string
}

/** A signature made for anything else, such as a commit, is no review. */
export const signatureNamespace = 'planroom-review'

/** Names, options with quoted values, the key's type, and the key. */
const linePattern =
  /^\s*("[^"]*"|[^\s#"]\S*)\s+(?:((?:[^\s"]|"[^"]*")+)\s+)??(?:ssh|ecdsa|sk|rsa)-\S+\s+(AAAA\S+)/

export function parseSigners(text: string): Signers {
  const lines = text.split('\n').flatMap((line) => {
    const [, names, options = '', key] = linePattern.exec(line.slice(0, 20_000)) ?? []
    const authority = /(?:^|,)cert-authority(?:,|$)/i.test(options.replace(/"[^"]*"/g, ''))
    return names && key ? { names: names.replaceAll('"', '').split(','), key, authority } : []
  })
  return { lines, repository: /^# planroom-repository: ([\w-]{1,64})[ \t]*$/m.exec(text)?.[1] }
}

/** The names under which a key may sign. A pattern is none: the key's holder could take anybody's name, or two. */
export const namesOfKey = ({ lines }: Signers, key: string) =>
  lines.flatMap((line) =>
    line.key === key && !line.authority ? line.names.filter((name) => !/[*?!]/.test(name)) : [],
  )

/** Gives each name its person, as the first of their names. Names that share a key, directly or not, are one person's. */
export function peopleOf(signers: Signers): (name: string) => string {
  const leaders = new Map<string, string>()
  function personOf(name: string) {
    let person = name
    for (let next = leaders.get(person); next; next = leaders.get(person)) person = next
    return person
  }
  const holders = new Map<string, string>()
  for (const line of signers.lines)
    for (const name of namesOfKey({ lines: [line] }, line.key)) {
      const holder = holders.get(line.key) ?? name
      holders.set(line.key, holder)
      if (personOf(name) !== personOf(holder)) leaders.set(personOf(name), personOf(holder))
    }
  return personOf
}

/** The line that lets a public key, as `ssh-ed25519 AAAA…`, sign reviews and nothing else. */
export const signerLine = (name: string, publicKey: string) =>
  `${name} namespaces="${signatureNamespace}" ${publicKey}`

export const signersPreamble = (repository: string) =>
  `# Who may sign reviews of this project's plans, in the format of ssh-keygen(1).\n# planroom-repository: ${repository}\n`
