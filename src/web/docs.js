// Starts Swagger UI. The document names the default address, for tools such as Postman;
// here it is replaced, so that "Try it out" calls whichever server served this page.

/** @type {(options: object) => void} */
const startSwaggerUi = Reflect.get(window, "SwaggerUIBundle");

const root = new URL("..", import.meta.url).href.replace(/\/$/, "");
const response = await fetch(`${root}/openapi.json`);
startSwaggerUi({
  dom_id: "#swagger-ui",
  spec: { ...(await response.json()), servers: [{ url: root }] },
  deepLinking: true,
  displayRequestDuration: true,
  validatorUrl: null,
});

export {};
