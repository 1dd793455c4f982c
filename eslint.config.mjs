// .ci/run installs eslint outside the checkout, and names that folder in NODE_PATH.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const globals = require('globals');

export default [
  { ignores: ['dist', 'release/stage'] },
  require('@eslint/js').configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: 'error', 'prefer-const': 'error', 'no-var': 'error' } },
  { files: ['**/worker.js'], languageOptions: { sourceType: 'script', globals: { ...globals.worker, Go: 'readonly' } } },
  { files: ['**/offline.js'], languageOptions: { sourceType: 'script', globals: globals.serviceworker } },
  { files: ['**/*.mjs'], languageOptions: { globals: globals.node } },
];
