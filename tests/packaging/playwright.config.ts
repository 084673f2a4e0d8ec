import { defineConfig } from '@playwright/test'
import config from '../../playwright.config'

// An install from a git URL fetches the build tools and builds.
export default defineConfig({ ...config, testDir: '.', outputDir: '../../test-results', timeout: 900_000 })
