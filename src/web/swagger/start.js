// Starts Swagger UI. The document names the default address, for tools such as Postman;
// here it is replaced, so that "Try it out" calls whichever server served this page.

/** @type {(options: object) => void} */
const startSwaggerUi = Reflect.get(window, "SwaggerUIBundle");

/** A longer response is offered as a file, since even as plain text it would freeze the tab. */
const LONGEST_SHOWN = 300_000;

/** A board that is sent as a file has its owner in the query. An example in the document cannot say so. */
const OWNER_OF_A_FILE = { name: "My design", email: "ada@example.com" };

const root = new URL("../..", import.meta.url).href.replace(/\/$/, "");
const spec = await (await fetch(`${root}/openapi.json`)).json();
const [create, preview] = ["/boards", "/boards/preview"].map((path) => spec.paths[path].post.requestBody.content);
create["text/plain"] = preview["text/plain"];

/**
 * @typedef {{ value: string, pathMethod: [string, string] }} MediaTypeChoice
 * @typedef {{ oas3Actions: any, specActions: any, specSelectors: any, React: any }} System
 */

/**
 * @param {MediaTypeChoice} choice
 * @param {System} system
 */
function fillInOwner({ value, pathMethod }, { specActions, specSelectors }) {
  for (const parameter of specSelectors.specJsonWithResolvedSubtrees().getIn(["paths", ...pathMethod, "parameters"])) {
    const example = Reflect.get(OWNER_OF_A_FILE, parameter.get("name"));
    if (example)
      specActions.changeParamByIdentity(pathMethod, parameter, value === "application/json" ? null : example);
  }
}

/**
 * On a change of media type, Swagger UI keeps the old type's body, and the name of its example. This starts the new
 * type afresh, from its first example.
 * @param {(choice: MediaTypeChoice) => unknown} setMediaType
 * @param {System} system
 */
function withFreshBody(setMediaType, system) {
  return (/** @type {MediaTypeChoice} */ choice) => {
    const { value, pathMethod } = choice;
    const [path, method] = pathMethod;
    const { oas3Actions } = system;
    const [name, example] =
      Object.entries(spec.paths[path][method].requestBody?.content[value]?.examples ?? {})[0] ?? [];
    const context = { contextType: "requestBody", contextName: "requestBody" };
    if (name) oas3Actions.setActiveExamplesMember({ name, pathMethod, ...context });
    const outcome = setMediaType(choice);
    const body = typeof example?.value === "object" ? JSON.stringify(example.value, null, 2) : example?.value;
    oas3Actions.setRetainRequestBodyValueFlag({ value: false, pathMethod });
    oas3Actions.setRequestBodyValue({ value: body, pathMethod });
    if (path === "/boards") fillInOwner(choice, system);
    return outcome;
  };
}

/**
 * The menu of media types chooses its first whenever it appears. Unfolding an operation would so replace its body.
 * @param {unknown} Menu
 * @param {System} system
 */
function withChoiceKept(Menu, { React }) {
  return (/** @type {{ value?: string, onChange: (type: string) => void }} */ properties) => {
    const [hasAppeared, setAppeared] = React.useState(false);
    React.useEffect(() => setAppeared(true), []);
    const onChange = hasAppeared || !properties.value ? properties.onChange : () => {};
    return React.createElement(Menu, { ...properties, onChange });
  };
}

/**
 * A file input is empty when it appears, as after Cancel, but Swagger UI would still send the last one's file.
 * @param {unknown} Input
 * @param {System} system
 */
function withNoEarlierFile(Input, { React }) {
  return (/** @type {{ type: string, onChange: (event: object) => void }} */ properties) => {
    React.useEffect(() => {
      if (properties.type === "file") properties.onChange({ target: { files: [] } });
    }, []);
    return React.createElement(Input, properties);
  };
}

/**
 * @param {unknown} ResponseBody
 * @param {System} system
 */
function withLongBodiesAsFiles(ResponseBody, { React }) {
  return (/** @type {{ content: string | Blob, headers: object }} */ properties) => {
    const isLong = typeof properties.content === "string" && properties.content.length > LONGEST_SHOWN;
    const asFile = { headers: { "content-disposition": 'attachment; filename="response.txt"' } };
    return React.createElement(ResponseBody, { ...properties, ...(isLong && asFile) });
  };
}

startSwaggerUi({
  dom_id: "#swagger-ui",
  spec: { ...spec, servers: [{ url: root }] },
  plugins: [
    {
      statePlugins: { oas3: { wrapActions: { setRequestContentType: withFreshBody } } },
      wrapComponents: { contentType: withChoiceKept, Input: withNoEarlierFile, responseBody: withLongBodiesAsFiles },
    },
  ],
  // Colouring makes an element of every number, which takes most of a minute for a large board.
  syntaxHighlight: { activated: false },
  deepLinking: true,
  displayRequestDuration: true,
  validatorUrl: null,
});

export {};
