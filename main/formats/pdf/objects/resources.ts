import { type PDFContext, PDFDict, type PDFObject } from "@cantoo/pdf-lib";
import { remember } from "../../../support/lists.ts";
import { Name, type Operator, syntaxOf } from "./content.ts";
import { dictAt, key } from "./objects.ts";

type Category = "Font" | "XObject" | "ExtGState" | "ColorSpace" | "Pattern" | "Properties";

/** A stream's own copy of its resources, to which things can be added without touching anyone else's. */
export class Resources {
  readonly dict: PDFDict;
  readonly #context: PDFContext;
  readonly #original: PDFDict | undefined;
  readonly #owned = new Map<Category, PDFDict>();
  readonly #names = new Map<string | PDFObject, string>();

  /** It starts without images and forms, so that one which is no longer drawn leaves the file. */
  constructor(context: PDFContext, original: PDFDict | undefined) {
    this.#context = context;
    this.#original = original;
    this.dict = original?.clone(context) ?? PDFDict.withContext(context);
    this.dict.delete(key("XObject"));
  }

  /** Keeps what a `Do` operator draws. */
  keep({ operands: [name] }: Operator): void {
    const entry = name instanceof Name && dictAt(this.#original, "XObject")?.get(key(name.value));
    if (entry) this.#category("XObject").set(key((name as Name).value), entry);
  }

  /** Returns the name to use in the stream, with its slash. Objects with one `identity` share a name. */
  add(category: Category, object: PDFObject, identity: string | PDFObject = object): string {
    return remember(this.#names, identity, () => {
      const own = this.#category(category);
      const taken = dictAt(this.#original, category);
      let count = this.#names.size;
      while (own.has(key(`Il${count}`)) || taken?.has(key(`Il${count}`))) count++;
      own.set(key(`Il${count}`), object);
      return syntaxOf(new Name(`Il${count}`));
    });
  }

  #category(category: Category): PDFDict {
    return remember(this.#owned, category, () => {
      const own = dictAt(this.dict, category)?.clone(this.#context) ?? PDFDict.withContext(this.#context);
      this.dict.set(key(category), own);
      return own;
    });
  }
}
