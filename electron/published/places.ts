import { existsSync } from 'node:fs'
import { join } from 'node:path'

/** From the project's root, as git writes paths. */
export const publishedPaths = {
  folder: '.planroom',
  reviews: '.planroom/reviews',
  signers: '.planroom/allowed_signers',
  attributes: '.planroom/.gitattributes',
  revoked: '.planroom/revoked_keys',
} as const

export const usesPublishing = (root: string) =>
  existsSync(join(root, publishedPaths.reviews)) || existsSync(join(root, publishedPaths.signers))
