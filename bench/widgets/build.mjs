// Bundles one page a library into node_modules/.pages, which git and the linters pass over.
import { build } from 'esbuild';

const common = { bundle: true, minify: true, outdir: 'node_modules/.pages', loader: { '.woff': 'dataurl', '.ttf': 'dataurl' }, define: { 'process.env.NODE_ENV': '"production"' } };
await build({ ...common, entryPoints: ['antd', 'aria', 'editors', 'element-plus', 'lists', 'monaco', 'mui', 'native', 'vant'].map((name) => `pages/${name}.js`) });
await build({ ...common, entryPoints: ['pages/element-ui.js'], alias: { vue: 'vue2/dist/vue.runtime.common.js' } });
