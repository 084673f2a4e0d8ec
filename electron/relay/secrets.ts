import { hash, randomBytes, timingSafeEqual } from 'node:crypto'

/** 128 random bits, as 22 characters of base64url. */
export const newSecret = () => randomBytes(16).toString('base64url')

export const isSameSecret = (a: string, b: string) =>
  timingSafeEqual(hash('sha256', a, 'buffer'), hash('sha256', b, 'buffer'))
