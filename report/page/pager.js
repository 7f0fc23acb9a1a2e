// Shows a stretch of a long list, with buttons that lengthen it at either end.

const PAGE_SIZE = 50;

class Pager {
  // `render` makes the element of an item. `enter` is given the index of the first item that a
  // button has revealed, and moves the focus there.
  constructor(container, items, render, enter = (index) => this.focus(index)) {
    Object.assign(this, {items, render, start: 0, end: 0, list: element("div", {})});
    const more = (indexOf) => buttonElement({class: "more"}, () => {
      const index = indexOf();
      this.reach(index);
      enter(index);
    });
    this.earlier = more(() => this.start - 1);
    this.later = more(() => this.end);
    fill(container, this.earlier, this.list, this.later);
    this.reach(0);
  }

  // Makes sure that an item is shown, and returns its element. A far one starts a new stretch.
  reach(wanted) {
    const index = clamp(wanted, 0, this.items.length - 1);
    const start = index - index % PAGE_SIZE;
    const end = Math.min(start + PAGE_SIZE, this.items.length);
    const page = () => this.items.slice(start, end).map((item) => this.render(item));
    if (start === this.end) {
      this.list.append(...page());
      this.end = end;
    } else if (end === this.start) {
      this.list.prepend(...page());
      this.start = start;
    } else if (index < this.start || index >= this.end) {
      fill(this.list, page());
      Object.assign(this, {start, end});
    }
    const left = this.items.length - this.end;
    fill(this.earlier, `Show earlier (${this.start} above)`).hidden = this.start === 0;
    fill(this.later, `Show more (${left} left)`).hidden = left === 0;
    return this.list.children[index - this.start];
  }

  focus(index) {
    const item = this.reach(index);
    (item.querySelector(".stop") ?? item).focus();
  }
}
