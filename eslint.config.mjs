import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['dist', 'repro-out', '**/.venv'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: ['error', 'smart'], 'no-var': 'error', 'prefer-const': 'error' } },
  {
    // Go joins these scripts or calls their functions by name, so top-level names are used elsewhere. tsc checks them.
    files: ['internal/**/*.js'],
    ignores: ['internal/demo/**', 'internal/dashboard/**'],
    languageOptions: { sourceType: 'script' },
    rules: { 'no-undef': 'off', 'no-unused-vars': ['error', { vars: 'local' }] },
  },
];
