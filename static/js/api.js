// The API's docs: Swagger UI, whose "Try it out" calls as whoever is signed in.
const docs = document.querySelector("#api");

// Its own layout would bring a second heading and main landmark into the page.
function callsAlone({ React }) {
  const Calls = ({ getComponent, specSelectors }) => {
    const parts = specSelectors.specStr() ? ["SvgAssets", "AuthorizeBtnContainer", "operations"] : [];
    const children = parts.map((name) => React.createElement(getComponent(name, true)));
    return React.createElement("div", { className: "swagger-ui" }, ...children);
  };
  return { components: { Calls } };
}

SwaggerUIBundle({
  plugins: [callsAlone],
  layout: "Calls",
  domNode: docs,
  url: docs.dataset.schema,
  deepLinking: true,
  docExpansion: "none",
  syntaxHighlight: false,
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = docs.dataset.csrf;
    return request;
  },
});
