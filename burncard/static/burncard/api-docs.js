const domNode = document.getElementById("api-docs");

// Swagger UI's resolver for OpenAPI 3.1 parses the whole document whenever a route is opened,
// which takes seconds. Our references are all plain ones, so the resolver for 3.0 can follow them.
const quickResolver = ({ fn: { resolveSubtree } }) => ({
  fn: { resolveSubtree: (spec, ...rest) => resolveSubtree({ ...spec, openapi: "3.0.3" }, ...rest) },
});

SwaggerUIBundle({
  domNode,
  url: domNode.dataset.schema,
  deepLinking: true,
  validatorUrl: null,
  plugins: [quickResolver],
  // Requests tried here act as the token that is typed in, not as whoever is logged in.
  requestInterceptor: (request) => Object.assign(request, { credentials: "omit" }),
});
