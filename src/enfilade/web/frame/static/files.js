// Files that the player chooses, and files that he is handed.

const LARGEST_FILE = 1_000_000;
const TOO_LARGE = "that is larger than the limit of 1 MB.";
const UNREAD = "that file cannot be read, or has changed. Choose it again.";
const NOT_TEXT = "this is not UTF-8 text. If it is a picture, a PDF or a Word file, choose the plain text file instead. If it is that file, save it again with the encoding UTF-8.";

/** The { name, text } of the file in an input. It gives nothing if there is none, or once `refuse` is told why. */
export async function chosenText(input, refuse, { most = LARGEST_FILE, tooLarge = TOO_LARGE } = {}) {
  const [file] = input.files;
  try {
    if (file?.size > most) return void refuse(tooLarge);
    // `file.text()` would garble the accents of any other encoding, and say nothing.
    return file && { name: file.name, text: new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()) };
  } catch (error) {
    refuse(error instanceof TypeError ? NOT_TEXT : UNREAD);
  } finally {
    input.value = ""; // So that the same file can be chosen again once it is mended.
  }
}

export const saveAs = (download, blob) => Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download }).click();

/** The name under which a response asks to be saved, if it does. */
export function attachmentOf(response) {
  const [, encoded, plain] = response.headers.get("content-disposition")?.match(/UTF-8''(.*)$|"(.*)"$/) ?? [];
  return plain ?? (encoded && decodeURIComponent(encoded));
}

/** Save the file in a response. `name` is for one that the app has not named. */
export const saveReply = async (response, name) => saveAs(attachmentOf(response) ?? name, await response.blob());
