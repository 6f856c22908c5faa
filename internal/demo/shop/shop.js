// Both releases of the shop. Each use of `fixed` is one bug beside its fix.
const api = async (path, body) => {
  const response = await fetch(`api/${path}`, body && { method: 'POST', body: JSON.stringify(body) });
  return response.json();
};
const { fixed } = await api('release');

const PRODUCTS = [
  { id: 'mug', name: 'Ceramic Mug', cents: 1800 },
  { id: 'kettle', name: 'Gooseneck Kettle', cents: 6400 },
  { id: 'grinder', name: 'Hand Grinder', cents: 4900 },
  { id: 'dripper', name: 'Glass Dripper', cents: 2600 },
];
const COUPONS = { WELCOME10: { percent: 10 } };

const main = document.querySelector('main');
const state = JSON.parse(sessionStorage.getItem('shop')) ?? { cart: {}, wishlist: [], percentOff: 0 };
let account = await api('account');

const money = (cents) => `$${(cents / 100).toFixed(2)}`;
const inCart = () => PRODUCTS.filter(({ id }) => state.cart[id]);
const $ = (selector, within = main) => within.querySelector(selector);
const stamp = (id) => document.getElementById(id).content.cloneNode(true);

function save() {
  sessionStorage.setItem('shop', JSON.stringify(state));
  const badge = $('#cart-count', document);
  badge.textContent = Object.values(state.cart).reduce((sum, quantity) => sum + quantity, 0);
  badge.hidden = inCart().length === 0;
  $('#sign-in-link', document).hidden = account.signedIn;
  $('#orders-link', document).hidden = !account.signedIn;
}

function onSubmit(form, handle) {
  form.onsubmit = (event) => {
    event.preventDefault();
    handle(Object.fromEntries(new FormData(form)));
  };
}

function item(template, product) {
  const element = stamp(template).firstElementChild;
  $('img', element).src = `art/${product.id}.svg`;
  $('h2', element).textContent = product.name;
  $('.price', element).textContent = money(product.cents);
  return element;
}

function productCard(product) {
  const card = item('product', product);
  const wish = $('.wish', card);
  const saved = () => state.wishlist.includes(product.id);
  wish.ariaPressed = saved();
  wish.onclick = () => {
    state.wishlist = saved() ? state.wishlist.filter((id) => id !== product.id) : [...state.wishlist, product.id];
    wish.ariaPressed = saved();
    save();
  };
  $('.add', card).onclick = () => {
    state.cart[product.id] = (state.cart[product.id] ?? 0) + 1;
    save();
  };
  return card;
}

function listProducts(products) {
  $('.products').replaceChildren(...products.map(productCard));
  $('.empty').hidden = products.length > 0;
}

function total() {
  const cents = inCart().reduce((sum, { id, cents }) => sum + cents * (fixed ? state.cart[id] : 1), 0);
  return Math.round(cents * (1 - state.percentOff / 100));
}

function showTotal() {
  $('#total').textContent = money(total());
  save();
}

function cartLine(product) {
  const line = item('line', product);
  const quantity = $('input', line);
  quantity.value = state.cart[product.id];
  quantity.oninput = () => {
    if (quantity.value && quantity.validity.valid) state.cart[product.id] = quantity.valueAsNumber;
    showTotal();
  };
  $('.remove', line).onclick = () => {
    delete state.cart[product.id];
    render();
  };
  return line;
}

function applyCoupon({ code }) {
  const known = Object.hasOwn(COUPONS, code.toUpperCase());
  state.percentOff = known ? COUPONS[fixed ? code.toUpperCase() : code].percent : 0;
  $('.notice').textContent = known ? `${state.percentOff}% off applied.` : 'We do not know that code.';
  showTotal();
}

async function placeOrder({ target: button }) {
  if (!account.signedIn) {
    location.hash = '#/sign-in';
    return;
  }
  if (fixed) button.disabled = true;
  await api('orders', { items: inCart().map(({ id, name }) => `${state.cart[id]} × ${name}`).join(', '), cents: total() });
  Object.assign(state, { cart: {}, percentOff: 0 });
  account = await api('account');
  if (location.hash === '#/orders') render();
  else location.hash = '#/orders';
}

const pages = {
  shop() {
    listProducts(PRODUCTS);
    const fold = (text) => (fixed ? text.toLowerCase() : text);
    onSubmit($('form'), ({ query }) => listProducts(PRODUCTS.filter(({ name }) => fold(name).includes(fold(query.trim())))));
  },
  wishlist() {
    listProducts(PRODUCTS.filter(({ id }) => state.wishlist.includes(id)));
    $('.clear').hidden = state.wishlist.length === 0;
    $('.clear').onclick = () => {
      state[fixed ? 'wishlist' : 'wishList'] = [];
      save();
      pages.wishlist();
    };
  },
  cart() {
    $('.lines').replaceChildren(...inCart().map(cartLine));
    $('.checkout').hidden = inCart().length === 0;
    $('.empty').hidden = inCart().length > 0;
    onSubmit($('.coupon'), applyCoupon);
    $('.place').onclick = placeOrder;
    showTotal();
  },
  'sign-in'() {
    onSubmit($('form'), async (given) => {
      const { error } = await api('login', given);
      $('.notice').textContent = error ?? '';
      if (error) return;
      account = await api('account');
      location.hash = inCart().length ? '#/cart' : '#/';
    });
  },
  orders() {
    for (const { number, items, cents } of account.orders) {
      const row = $('tbody').insertRow();
      for (const text of [`#${number}`, items, money(cents)]) row.insertCell().textContent = text;
    }
    $('table').hidden = account.orders.length === 0;
    $('.empty').hidden = account.orders.length > 0;
  },
};

function render() {
  const name = Object.keys(pages).find((page) => location.hash === `#/${page}`) ?? 'shop';
  main.replaceChildren(stamp(name));
  pages[name]();
  save();
}

addEventListener('hashchange', render);
render();
