/** Folders that hold page objects. */
export const PAGE_FOLDER =
  /^(?:pages?|screens?|poms?|po)$|(?:page|screen)[_ -]?(?:objects?|models?|factory|class(?:es)?)|[a-z._-](?:pages|screens)$/i;

/** Names of page objects, and of their files less the extension. */
export const PAGE_NAME =
  /(?:^|[._-])(?:page|screen|po|pom)s?$|(?:Page|Screen|PO|POM)s?$|[Pp]age[_-]?(?:[Oo]bject|[Mm]odel)s?$|^(?:[Pp]age|[Ss]creen)[A-Z_-]/;
