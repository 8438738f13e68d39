const main = document.getElementById("docs");
const csrf = document.querySelector("[name=csrfmiddlewaretoken]").value;

SwaggerUIBundle({
  domNode: main,
  url: main.dataset.schema,
  defaultModelsExpandDepth: 0,
  // It would otherwise send the schema's address to its makers' site.
  validatorUrl: null,
  // So that whoever is signed in can try a route without a token.
  requestInterceptor: (request) => ({ ...request, headers: { ...request.headers, "X-CSRFToken": csrf } }),
});
