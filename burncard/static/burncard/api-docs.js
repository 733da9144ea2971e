const domNode = document.getElementById("api-docs");

SwaggerUIBundle({
  domNode,
  url: domNode.dataset.schema,
  deepLinking: true,
  validatorUrl: null,
  // Requests tried here act as the token that is typed in, not as whoever is logged in.
  requestInterceptor: (request) => Object.assign(request, { credentials: "omit" }),
});
