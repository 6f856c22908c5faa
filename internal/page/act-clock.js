/**
 * Moves the page's calendar clock, which keeps running. Timers and performance.now are left alone.
 * @param {number} offsetMs
 */
function shiftClock(offsetMs) {
  const shifted = Symbol.for('repro.clock');
  if (shifted in Date) return;
  const realNow = Date.now;
  const now = () => realNow() + offsetMs;
  Object.defineProperty(Date, shifted, {});
  Date.now = now;
  window.Date = Date.prototype.constructor = new Proxy(Date, {
    construct: (real, args, subclass) => Reflect.construct(real, args.length ? args : [now()], subclass),
    apply: (Real) => new Real(now()).toString(),
  });
  const formats = Intl.DateTimeFormat.prototype;
  const { formatToParts } = formats;
  const formatOf = Object.getOwnPropertyDescriptor(formats, 'format')?.get;
  formats.formatToParts = function (date = now()) {
    return formatToParts.call(this, date);
  };
  Object.defineProperty(formats, 'format', {
    get() {
      const format = formatOf?.call(this);
      return (date = now()) => format(date);
    },
  });
}
