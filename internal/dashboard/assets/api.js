/**
 * Calls the JSON API. A refusal is thrown as an Error with the server's words.
 * @param {string} endpoint such as "POST /api/runs"
 * @param {object} body
 * @returns {Promise<any>}
 */
export async function call(endpoint, body) {
  const [method, path] = endpoint.split(' ');
  const response = await fetch(path, { method, headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) }).catch(() => {
    throw new Error('The server is not answering.');
  });
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  throw new Error(answer.errors?.[0]?.message ?? answer.detail ?? `The server answered ${response.status}.`);
}

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Does what a button asks for. Meanwhile the button shows that it is busy, and afterwards the page shows any error.
 * @param {HTMLElement} button
 * @param {() => Promise<void>} work
 */
export async function attempt(button, work) {
  const problem = button.closest('form')?.querySelector('.problem') ?? document.querySelector('#problem');
  if (button.ariaBusy === 'true' || !problem) return;
  button.ariaBusy = 'true';
  problem.textContent = '';
  try {
    await work();
  } catch (error) {
    problem.textContent = sentence(/** @type {Error} */ (error).message);
  }
  button.ariaBusy = null;
}

/** What a form's data-then does with the answer. @type {Record<string, (answer: any) => void>} */
const sequels = {
  reload: () => location.reload(),
  run: (run) => location.assign(`/runs/${run.id}`),
  heal: (heal) => {
    if (heal.repairs.length === 0) throw new Error(heal.trouble ?? 'Every locator still fits, so there is nothing to heal.');
    location.reload();
  },
};

/** Sends each form that has data-api as JSON, with its data-body. */
export function connectForms() {
  for (const form of document.forms) {
    const { api, body = '{}', then = 'reload' } = form.dataset;
    if (!api) continue;
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      const fields = { ...JSON.parse(body), ...Object.fromEntries(new FormData(form)) };
      attempt(event.submitter ?? form, async () => sequels[then](await call(api, fields)));
    });
  }
}
