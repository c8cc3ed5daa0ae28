// Starts Swagger UI. The document names the default address, for tools such as Postman;
// here it is replaced, so that "Try it out" calls whichever server served this page.

/** @type {(options: object) => void} */
const startSwaggerUi = Reflect.get(window, "SwaggerUIBundle");

const root = new URL("../..", import.meta.url).href.replace(/\/$/, "");
const spec = await (await fetch(`${root}/openapi.json`)).json();

/** @typedef {{ value: string, pathMethod: [string, string] }} MediaTypeChoice */

/**
 * On a change of media type, Swagger UI keeps the name of the old type's example, finds none of
 * that name, and sends "string". This chooses the new type's first example.
 * @param {(choice: MediaTypeChoice) => unknown} setMediaType
 * @param {{ oas3Actions: { setActiveExamplesMember: (example: object) => void } }} system
 */
function withFirstExample(setMediaType, system) {
  return (/** @type {MediaTypeChoice} */ choice) => {
    const { value, pathMethod } = choice;
    const [path, method] = pathMethod;
    const [name] = Object.keys(spec.paths[path][method].requestBody?.content[value]?.examples ?? {});
    const context = { contextType: "requestBody", contextName: "requestBody" };
    if (name) system.oas3Actions.setActiveExamplesMember({ name, pathMethod, ...context });
    return setMediaType(choice);
  };
}

startSwaggerUi({
  dom_id: "#swagger-ui",
  spec: { ...spec, servers: [{ url: root }] },
  plugins: [{ statePlugins: { oas3: { wrapActions: { setRequestContentType: withFirstExample } } } }],
  deepLinking: true,
  displayRequestDuration: true,
  validatorUrl: null,
});

export {};
