import { dirname, join, relative, resolve, sep } from 'node:path';
import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** A folder of src/ may import only from the rows above its own. */
const LAYERS = [
  ['normalize'],
  ['linkage'],
  ['kinds'],
  ['db'],
  ['ingest'],
  ['identity'],
  ['golden'],
  ['stewardship'],
  ['pipeline'],
  ['search'],
  ['jobs', 'demo'],
  ['http'],
  ['cli'],
];

/** Checks static and dynamic imports alike, by where their paths lead. */
const layerRule = {
  create(context) {
    const folderOf = (path) => relative(join(import.meta.dirname, 'src'), path).split(sep)[0];
    const rankOf = (folder) => LAYERS.findIndex((layer) => layer.includes(folder));
    const own = folderOf(context.filename);
    const check = ({ source }) => {
      if (!source?.value?.startsWith('.')) return;
      const target = folderOf(resolve(dirname(context.filename), source.value));
      // The console talks only to the public API.
      const barred =
        own === 'web' ? rankOf(target) >= 0 : target === 'web' || rankOf(target) > Math.max(0, rankOf(own));
      if (barred) context.report({ node: source, message: `${own} may not import from ${target}.` });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};

export default typescript.config(
  { ignores: ['dist', 'openapi'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'max-lines': ['error', 400],
    },
  },
  { files: ['src/**'], plugins: { namesake: { rules: { layers: layerRule } } }, rules: { 'namesake/layers': 'error' } },
  { files: ['test/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
);
