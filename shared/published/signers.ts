/** One line of `allowed_signers`. `ssh-keygen` judges its options; this tells only whom it names. */
export interface SignerLine {
  text: string
  names: string[]
  /** In base64. */
  key: string
  /** The key signs certificates, and not reviews. */
  authority: boolean
}

export interface Signers {
  lines: SignerLine[]
  /**
   * From the comments `# planroom-repository: <id>`. A statement counts only if it carries one of them, or none where
   * there is none. There are two if two people began the list at once.
   */
  repositories: string[]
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
    return names && key ? { text: line, names: names.replaceAll('"', '').split(','), key, authority } : []
  })
  return { lines, repositories: text.match(/(?<=^# planroom-repository: )[\w-]{1,64}(?=[ \t]*$)/gm) ?? [] }
}

/** The names under which a key may sign. A pattern is none: the key's holder could take anybody's name, or two. */
export const namesOfKey = ({ lines }: Pick<Signers, 'lines'>, key: string) =>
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

/**
 * Where two branches change neighbouring lines, a union merge keeps the lines of both. The `#` parts each key from the
 * next addition, which would otherwise bring back a key that the other branch removed.
 */
export const signerEntry = (name: string, publicKey: string) => `${signerLine(name, publicKey)}\n#\n`

export const signersPreamble = (repository: string) =>
  `# Who may sign reviews of this project's plans, in the format of ssh-keygen(1).
# To remove a key, delete its line and keep the "#" below it, which lets git merge this file.
# planroom-repository: ${repository}
`

/** For the `.gitattributes` beside a list that Planroom began, so that keys added at once do not conflict. */
export const signersAttributes = 'allowed_signers merge=union\n'
