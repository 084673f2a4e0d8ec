import { posix } from 'node:path'
import type { Header } from '#shared/published/header'

export const reviewEnding = '.review'

const slug = (words: string) =>
  words
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .slice(0, 40)
    .replace(/^-|-$/g, '')

/** For people to find their way by. It starts with the day, so it is never a name that Windows reserves. */
export function reviewName({ date, plan, signer, position }: Header, id: string): string {
  const about = [date.slice(0, 10), slug(posix.parse(plan).name), slug(signer.split('@')[0] ?? '')]
  return `${about.filter(Boolean).join('-')}.${position}.${id}${reviewEnding}`
}

export const idInName = (name: string) => /\.([\da-f]{20})\.review$/.exec(name)?.[1]

export const namesObjection = (name: string) => /\.(?:object|revise|reject)\.[\da-f]{20}\.review$/.test(name)
