// The API's docs: Swagger UI, whose "Try it out" calls as whoever is signed in.
const docs = document.querySelector("#api");

// Its own layout would bring a second heading and main landmark into the page,
// and its box for a request's body has no label.
function callsAlone({ React }) {
  const Calls = ({ getComponent, specSelectors }) => {
    const parts = specSelectors.specStr() ? ["SvgAssets", "AuthorizeBtnContainer", "operations"] : [];
    const children = parts.map((name) => React.createElement(getComponent(name, true)));
    return React.createElement("div", { className: "swagger-ui" }, ...children);
  };
  const TextArea = (Box) => (props) => React.createElement(Box, { ...props, "aria-label": "Request body" });
  return { components: { Calls }, wrapComponents: { TextArea } };
}

SwaggerUIBundle({
  plugins: [callsAlone],
  layout: "Calls",
  domNode: docs,
  url: docs.dataset.schema,
  docExpansion: "none",
  syntaxHighlight: false,
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = docs.dataset.csrf;
    return request;
  },
});
